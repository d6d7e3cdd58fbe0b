import { readFile } from 'node:fs/promises';
import type { EventOf, RunEvent } from '../lib/core/events';
import { loadTokenizer } from '../lib/cost/tokenizer';
import { exactSignature } from '../lib/guards/arguments/signature';
import { readHardTraces, readOwnTraces, readRealRuns, type Trace } from './detector-data';
import { firstFiring, type Stop } from './detector-run';
import type { Figure } from './figure';
import { median } from './median';

type Detector = (events: readonly RunEvent[]) => Stop | undefined;
type Target = Pick<Figure, 'atLeast' | 'atMost'>;

const loopGuards: Detector = (events) => firstFiring(events, 'stop');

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

type RealRun = ReturnType<typeof readRealRuns>[number];

const withOutcome = (runs: RealRun[], outcome: string) => runs.filter((run) => run.outcome === outcome);

/** In all, beside the baseline, and then for each source. */
function stopped(kind: string, runs: RealRun[], inAll: Target, inEach?: Target): Figure[] {
  const share = (among: RealRun[], detect: Detector) => percentOf(among, ({ events }) => detect(events));
  const bySource = [...new Set(runs.map(({ source }) => source))].map((source) => {
    const own = runs.filter((run) => run.source === source);
    return { name: `  of the ${own.length} from ${source}`, unit: '%', value: share(own, loopGuards), ...inEach };
  });
  return [...compare(`Stopped of ${runs.length} ${kind}`, '%', (detect) => share(runs, detect), inAll), ...bySource];
}

function saved(kind: string, runs: RealRun[]): Figure[] {
  const sum = (stepOf: (events: RunEvent[]) => number) =>
    runs.reduce((total, { events }) => total + tokensAfter(events, stepOf(events)), 0);
  const share = (detect: Detector) => (100 * sum((events) => detect(events)?.step ?? Infinity)) / sum(() => 0);
  return compare(`Saved of the tokens of ${kind}`, '%', share);
}

export async function benchDetector(dataFolder: string): Promise<Figure[]> {
  const { count } = await loadTokenizer('o200k_base', (name) => readFile(name, 'utf8'));
  const [short, long] = [readRealRuns(dataFolder, count), readRealRuns(dataFolder, count, 'long-runs')];
  const tuned = readOwnTraces('tuned', count);
  const nudged = percentOf(withOutcome(long, 'success'), ({ events }) => firstFiring(events, 'nudge'));
  return [
    ...stopped('long successes', withOutcome(long, 'success'), { atMost: 0.8 }, { atMost: 2 }),
    { name: 'Nudged of the long successes', unit: '%', value: nudged, atMost: 15 },
    ...stopped('long runs that hit a limit', withOutcome(long, 'step-limit'), { atLeast: 18 }),
    ...saved('long runs that hit a limit', withOutcome(long, 'step-limit')),
    ...stopped('short successes', withOutcome(short, 'success'), { atMost: 0.4 }),
    ...stopped('short runs that hit a limit', withOutcome(short, 'step-limit'), { atLeast: 70 }),
    ...saved('short runs that hit a limit', withOutcome(short, 'step-limit')),
    ...scored('hard', readHardTraces(dataFolder, count), { atLeast: 91.6 }, { atMost: 8.4 }),
    ...scored('model-labelled, tuned on', tuned),
    ...scored('model-labelled, not yet looked at', readOwnTraces('fresh', count)),
    timed('Loops guards, a step of the model-labelled traces', tuned),
    timed('Loops guards, a step of the short runs', short),
  ];
}
