import type { GuardInfo } from '../guards/guard';

/** A guard's place on the Audit screen. Its options outlast its being switched off. */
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
export interface Trial {
  /** A guard that stops a good run, if any does. */
  harm(limits: Limits): Promise<string | undefined>;
  /** How many bad runs are stopped. */
  catches(limits: Limits): Promise<number>;
}

/** The first stop at which `holds`, which it does from there on; or the number of stops if at none. */
async function firstWhere(stops: number[], holds: (stop: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, stops.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(stops[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The loosest setting of one guard that catches as many bad runs as any that spares the good ones. */
async function tighten(limits: Limits, guard: GuardInfo, trial: Trial): Promise<Limits> {
  const stops = guard.dial?.stops ?? [];
  const at = (stop: number) => withDial(limits, guard, stop);
  const safe = stops.slice(await firstWhere(stops, async (stop) => !(await trial.harm(at(stop)))));
  const [tightest, roomier = tightest] = safe;
  if (tightest === undefined || roomier === undefined) return limits;
  const most = await trial.catches(at(tightest));
  let chosen: number | undefined;
  if (most > (await trial.catches(limits))) {
    chosen = safe[(await firstWhere(safe, async (stop) => (await trial.catches(at(stop))) < most)) - 1];
  } else if (guard.protectsRealRuns) chosen = roomier;
  // Guards defer to each other, so a looser one can make another stop a run.
  return chosen === undefined || (await trial.harm(at(chosen))) ? limits : at(chosen);
}

/** Limits that stop no good run. It starts from the defaults, and moves one only to spare a run or to catch one. */
export async function suggestLimits(
  guards: readonly GuardInfo[],
  trial: Trial,
  onProgress: (share: number) => void,
): Promise<Limits> {
  let limits = standardLimits(guards);
  for (let culprit = await trial.harm(limits); culprit; culprit = await trial.harm(limits)) {
    limits = { ...limits, [culprit]: { on: false, options: {} } };
  }
  // Loops first: they stop a run sooner than a cap that every good run fits under.
  const inOrder = guards.toSorted((one, other) => Number(other.group === 'loops') - Number(one.group === 'loops'));
  for (const [index, guard] of inOrder.entries()) {
    onProgress(index / inOrder.length);
    limits = await tighten(limits, guard, trial);
  }
  return limits;
}
