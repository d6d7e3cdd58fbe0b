// Fits the detector's thresholds for long runs, and scores the fit on each source that is left out of it.
import type { Observations } from '../lib/guards/loops/recording';
import { THRESHOLDS } from '../lib/guards/loops/thresholds';
import { readRealRuns } from './detector-data';
import { firstFiring } from './detector-run';
import type { Figure } from './figure';

/** From the most patient to the least, so that of settings that do equally well the most patient is chosen. */
const SETTINGS = [14, 12, 10, 8].flatMap((driftFactor) =>
  [60, 40, 20].flatMap((mostRetries) => [10, 5].map((mostGrace) => ({ driftFactor, mostRetries, mostGrace }))),
);

/** The share of any one source's successes that a setting may stop. */
const MOST_STOPPED = 0.02;

interface Verdict {
  source: string;
  outcome: string;
  isStopped: boolean;
}

function shareStopped(verdicts: Verdict[], outcome: string): number {
  const among = verdicts.filter((verdict) => verdict.outcome === outcome);
  return among.filter(({ isStopped }) => isStopped).length / Math.max(among.length, 1);
}

const from = (verdicts: Verdict[], sources: string[]) => verdicts.filter(({ source }) => sources.includes(source));

/** The setting that stops the most runs that hit a limit, and spares the successes of each of these sources. */
function fit<Trial extends { verdicts: Verdict[] }>(trials: Trial[], sources: string[]): Trial {
  const caught = ({ verdicts }: Trial) => shareStopped(from(verdicts, sources), 'step-limit');
  const spares = ({ verdicts }: Trial) =>
    sources.every((source) => shareStopped(from(verdicts, [source]), 'success') <= MOST_STOPPED);
  const [best] = trials.filter(spares).sort((one, other) => caught(other) - caught(one));
  if (!best) throw new Error('No setting spares the successes.');
  return best;
}

export async function benchDetectorFit(dataFolder: string): Promise<Figure[]> {
  const runs = readRealRuns(dataFolder, (text) => Math.ceil(text.length / 4), 'long-runs');
  const kept = runs.map((): Observations => new Map());
  const shipped = { ...THRESHOLDS };
  const trials = SETTINGS.map((setting) => {
    Object.assign(THRESHOLDS, setting);
    const verdicts = runs.map(({ source, outcome, events }, at) => {
      return { source, outcome, isStopped: firstFiring(events, 'stop', kept[at]) !== undefined };
    });
    return { setting, verdicts };
  });
  Object.assign(THRESHOLDS, shipped);

  const sources = [...new Set(runs.map(({ source }) => source))];
  const fitted = Object.entries(fit(trials, sources).setting);
  const leftOut = sources.flatMap((source) => {
    const others = sources.filter((other) => other !== source);
    const own = from(fit(trials, others).verdicts, [source]);
    const percent = (outcome: string) => ({ unit: '%', value: 100 * shareStopped(own, outcome) });
    return [
      { name: `Left out, ${source}: successes stopped`, ...percent('success'), atMost: 100 * MOST_STOPPED },
      { name: `Left out, ${source}: stopped of those that hit a limit`, ...percent('step-limit') },
    ];
  });
  return [...fitted.map(([name, value]) => ({ name: `Fitted on every source: ${name}`, unit: '', value })), ...leftOut];
}
