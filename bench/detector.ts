import { readFile } from 'node:fs/promises';
import type { EventOf, RunEvent } from '../lib/core/events';
import type { Firing } from '../lib/core/firing';
import { loadTokenizer } from '../lib/cost/tokenizer';
import { exactSignature } from '../lib/guards/arguments/signature';
import { createMonitor } from '../lib/guards/monitor';
import { GUARDS } from '../lib/guards/registry';
import { readHardTraces, readOwnTraces, readRealRuns, type Trace } from './detector-data';
import type { Figure } from './figure';
import { median } from './median';

type Stop = Pick<Firing, 'step' | 'call'>;
type Detector = (events: readonly RunEvent[]) => Stop | undefined;
type Target = Pick<Figure, 'atLeast' | 'atMost'>;

const LOOP_GUARDS = GUARDS.filter(({ group }) => group === 'loops').map((guard) => ({
  guard,
  options: guard.options.parse({}),
}));

/** The model never heeds a nudge, because the log is already written. */
const loopGuards: Detector = (events) => {
  const monitor = createMonitor(LOOP_GUARDS);
  for (const event of events) {
    const stop = monitor.push(event).find(({ action }) => action === 'stop');
    if (stop?.crashed) throw new Error(stop.message);
    if (stop) return stop;
  }
  return undefined;
};

/** The usual rule: three equal calls in a row. */
const exactRepeat: Detector = (events) => {
  const calls = events.filter((event): event is EventOf<'call-proposed'> => event.type === 'call-proposed');
  const signatures = calls.map(exactSignature);
  return calls.find((_, at) => signatures[at] === signatures[at - 1] && signatures[at] === signatures[at - 2]);
};

function percentOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return (100 * items.filter(test).length) / items.length;
}

function tokensAfter(events: readonly RunEvent[], step: number): number {
  const usages = events.flatMap((event) =>
    event.type === 'model-replied' && event.step > step ? event.charge.usage : [],
  );
  return usages.reduce((sum, { input, output }) => sum + input + output, 0);
}

/** One figure for the Loops guards, and beside it the same for the baseline. */
function compare(name: string, unit: string, measure: (detect: Detector) => number, target: Target = {}): Figure[] {
  return [
    { name, unit, value: measure(loopGuards), ...target },
    { name: `${name}, by exact repeats`, unit, value: measure(exactRepeat) },
  ];
}

/** A stop counts once the loop has set in. A loop of text alone sets in after the last call. */
function isCaught({ events, firstRepeatCall }: Trace, stop: Stop | undefined): boolean {
  const calls = events.filter((event) => event.type === 'call-proposed');
  if (!stop) return false;
  return firstRepeatCall > calls.length ? stop.step > (calls.at(-1)?.step ?? 0) : (stop.call ?? 0) >= firstRepeatCall;
}

function scored(kind: string, traces: readonly Trace[], toCatch?: Target, toSpare?: Target): Figure[] {
  if (traces.length === 0) return [];
  const loops = traces.filter(({ isLoop }) => isLoop);
  const healthy = traces.filter(({ isLoop }) => !isLoop);
  const caught = (detect: Detector) => percentOf(loops, (trace) => isCaught(trace, detect(trace.events)));
  const harmed = (detect: Detector) => percentOf(healthy, ({ events }) => detect(events));
  return [
    ...compare(`Stopped of ${loops.length} loops (${kind})`, '%', caught, toCatch),
    ...compare(`Stopped of ${healthy.length} healthy runs (${kind})`, '%', harmed, toSpare),
  ];
}

const PASSES = 9;

/** The median of several passes, each of which judges every run up to its stop or its end. */
function timed(name: string, runs: readonly { events: RunEvent[] }[]): Figure {
  const passes = Array.from({ length: PASSES }, () => {
    const start = performance.now();
    const steps = runs.reduce((sum, { events }) => sum + ((loopGuards(events) ?? events.at(-1))?.step ?? 0), 0);
    return (1000 * (performance.now() - start)) / steps;
  });
  return { name, unit: 'µs', value: median(passes) };
}

export async function benchDetector(dataFolder: string): Promise<Figure[]> {
  const { count } = await loadTokenizer('o200k_base', (name) => readFile(name, 'utf8'));
  const runs = readRealRuns(dataFolder, count);
  const longRuns = readRealRuns(dataFolder, count, 'long-runs');
  const tuned = readOwnTraces('tuned', count);
  const runsThat = (outcome: string, half?: string) =>
    runs.filter((run) => run.outcome === outcome && (half === undefined || run.half === half));

  function stopped(outcome: string, half?: string, target?: Target): Figure[] {
    const chosen = runsThat(outcome, half);
    const share = (detect: Detector) => percentOf(chosen, ({ events }) => detect(events));
    return compare(`Stopped of ${chosen.length} ${outcome} runs${half ? ` (${half} half)` : ''}`, '%', share, target);
  }

  function saved(detect: Detector): number {
    return runsThat('step-limit').reduce(
      (sum, { events }) => sum + tokensAfter(events, detect(events)?.step ?? Infinity),
      0,
    );
  }

  const spent = runsThat('step-limit').reduce((sum, { events }) => sum + tokensAfter(events, 0), 0);

  return [
    ...['step-limit', 'success'].flatMap((outcome) => {
      const chosen = longRuns.filter((run) => run.outcome === outcome);
      const share = (detect: Detector) => percentOf(chosen, ({ events }) => detect(events));
      return compare(`Stopped of ${chosen.length} long ${outcome} runs`, '%', share);
    }),
    ...stopped('step-limit', undefined, { atLeast: 70 }),
    ...stopped('success', undefined, { atMost: 0.5 }),
    ...['tuning', 'held-out'].flatMap((half) => [...stopped('step-limit', half), ...stopped('success', half)]),
    ...compare('Tokens saved on step-limit runs', 'tokens', saved),
    ...compare('Share saved of the tokens of step-limit runs', '%', (detect) => (100 * saved(detect)) / spent),
    ...scored('hard', readHardTraces(dataFolder, count), { atLeast: 91.6 }, { atMost: 8.4 }),
    ...scored('model-labelled, tuned on', tuned),
    ...scored('model-labelled, latest fresh set', readOwnTraces('fresh', count), { atLeast: 80 }, { atMost: 10 }),
    timed('Loops guards, a step of the tuned-on traces', tuned),
    timed('Loops guards, a step of the real runs', runs),
  ];
}
