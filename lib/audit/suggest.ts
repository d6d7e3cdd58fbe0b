import { valueAt } from '../core/paths';
import type { Guard, GuardInfo } from '../guards/guard';

/** A guard's setting on the Audit screen. Its options are kept while it is off. */
export interface Limit {
  on: boolean;
  options: Record<string, number | string>;
}

/** By guard. Every guard that an audit offers has an entry. */
export type Limits = Record<string, Limit>;

/** The guards that stop a run by a limit of their own, whatever its tools are. */
export const isOffered = ({ group, optIn }: GuardInfo): boolean => (group === 'limits' || group === 'loops') && !optIn;

export function standardLimits(guards: readonly GuardInfo[]): Limits {
  return Object.fromEntries(
    guards.filter(isOffered).map(({ id, group }) => [id, { on: group === 'loops', options: {} }]),
  );
}

export function withDial(limits: Limits, { id, dial }: GuardInfo, value: number): Limits {
  return { ...limits, [id]: { on: true, options: { ...limits[id]?.options, [dial?.option ?? '']: value } } };
}

/** Tries limits on the marked runs. */
interface LimitTester {
  /** A guard that stops a good run, if any does. */
  findFalseStop(limits: Limits): Promise<string | undefined>;
  /** How many bad runs are stopped. */
  countCaught(limits: Limits): Promise<number>;
}

/** Binary search: the index of the first slider stop where `holds` is true, or the number of stops if there is none. */
async function firstWhere(stops: number[], holds: (stop: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, stops.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(stops[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The slider stops that are at least `least` and stop no good run, the tightest first. */
async function safeStops(limits: Limits, guard: GuardInfo, tester: LimitTester, least = 0): Promise<number[]> {
  const stops = (guard.dial?.stops ?? []).filter((stop) => stop >= least);
  return stops.slice(
    await firstWhere(stops, async (stop) => !(await tester.findFalseStop(withDial(limits, guard, stop)))),
  );
}

/** A suggested cap is this many times what the good runs needed, to leave room for future ones. */
const ROOM = 2;

/**
 * The loosest cap that catches the most bad runs. If none catches more, only a guard that protects real runs gets one.
 */
async function chooseCap(limits: Limits, guard: GuardInfo, tester: LimitTester): Promise<number | undefined> {
  const fitting = await safeStops(limits, guard, tester);
  const roomy = fitting.filter((stop) => stop >= ROOM * (fitting[0] ?? 0));
  // A live budget reserves more than a call is billed, and a live run may be slower than it was.
  const safe = guard.dial?.unit && roomy.length > 0 ? roomy : fitting;
  const [tightest] = safe;
  if (tightest === undefined) return undefined;
  const catchesAt = (stop: number) => tester.countCaught(withDial(limits, guard, stop));
  const most = await catchesAt(tightest);
  if (most === (await tester.countCaught(limits))) return guard.protectsRealRuns && (roomy[0] ?? fitting.at(-1));
  return safe[(await firstWhere(safe, async (stop) => (await catchesAt(stop)) < most)) - 1];
}

/** Limits that stop no good run. A Loops guard is never set under its default, where it would nudge healthy work. */
export async function suggestLimits(
  guards: readonly Guard[],
  tester: LimitTester,
  onProgress: (share: number) => void,
): Promise<Limits> {
  let limits = standardLimits(guards);
  for (let culprit = await tester.findFalseStop(limits); culprit; culprit = await tester.findFalseStop(limits)) {
    limits = { ...limits, [culprit]: { on: false, options: {} } };
  }
  // Loops first: they stop a run sooner than a cap that every good run fits under.
  const unset = guards.filter(({ id }) => !limits[id]?.on);
  unset.sort((one, other) => Number(other.group === 'loops') - Number(one.group === 'loops'));
  for (const [index, guard] of unset.entries()) {
    onProgress(index / unset.length);
    const standard = Number(valueAt(guard.options.parse({}), [guard.dial?.option ?? '']));
    const chosen =
      guard.group === 'loops'
        ? (await safeStops(limits, guard, tester, standard))[0]
        : await chooseCap(limits, guard, tester);
    // Guards defer to each other, so a looser one can make another stop a run.
    if (chosen !== undefined && !(await tester.findFalseStop(withDial(limits, guard, chosen))))
      limits = withDial(limits, guard, chosen);
  }
  return limits;
}
