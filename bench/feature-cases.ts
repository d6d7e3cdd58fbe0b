import { lint } from '../lib/lint/lint';
import { readinessOf } from '../lib/lint/readiness';
import { alignRuns } from '../lib/run/compare';
import { contextView, findModelCall } from '../lib/run/context-view';
import { forkLog } from '../lib/run/fork';
import { openScenario, prepareScenario, scenarioGuards } from '../lib/run/prepare';
import { whatIf } from '../lib/run/replay';
import { readLink, writeFragment } from '../lib/scenario/link';
import { readRunLog, runLogHeader, runLogLine } from '../lib/scenario/run-log';
import { checkScenario } from '../lib/scenario/scenario';
import type { ScenarioInput } from '../lib/scenario/schema';
import { yamlFor } from '../lib/scenario/yaml/patch';
import { readScenario, writeScenario } from '../lib/scenario/yaml/scenario-file';
import { OFFLINE, runFor, wanderer } from './wanderer';
import { resultOf, SEARCH_TOOL } from './workload';

interface Feature {
  usual: number;
  of: string;
  /** Makes an input of this size, which is not timed, and gives the work to do on it. */
  prepare(size: number): Promise<() => unknown>;
}

const noLesson = () => undefined;

function withTools(count: number): ScenarioInput {
  const tools = Array.from({ length: count }, (_, index) => ({
    ...structuredClone(SEARCH_TOOL),
    name: `search_depot_${index}`,
    description: resultOf(0, index),
    responses: [{ result: resultOf(1, index) }],
  }));
  return { ...wanderer(1), tools };
}

async function recorded(steps: number, seed = 1) {
  const { input, scenario } = checkScenario(wanderer(seed));
  const prepared = await prepareScenario(scenario, OFFLINE);
  return { input, scenario, prepared, steps, log: (await runFor(prepared, steps)).log };
}

const onScenario = (work: (input: ScenarioInput) => () => unknown): Feature => ({
  usual: 20,
  of: 'tools',
  prepare: async (count) => work(withTools(count)),
});

type Recorded = Awaited<ReturnType<typeof recorded>>;

const onRun = (work: (run: Recorded) => Promise<() => unknown> | (() => unknown)): Feature => ({
  usual: 200,
  of: 'steps',
  prepare: async (steps) => work(await recorded(steps)),
});

export const FEATURES: Record<string, Feature> = {
  'A link, made and opened': onScenario(
    (input) => async () => readLink(await writeFragment({ input }, noLesson), noLesson),
  ),
  'A link with its run, made and opened': onRun(
    ({ input, log }) =>
      async () =>
        readLink(await writeFragment({ input, events: log }, noLesson), noLesson),
  ),
  'YAML import': onScenario((input) => {
    const text = writeScenario(input);
    return () => readScenario(text);
  }),
  'YAML following a form': onScenario((input) => {
    const text = writeScenario(input);
    return () => yamlFor({ ...input, seed: 2 }, text);
  }),
  'Lint and readiness': onScenario((input) => {
    const { scenario } = checkScenario(input);
    return () => [lint(scenario), readinessOf(scenario)];
  }),
  'Run-log export': onRun(
    ({ log }) =>
      () =>
        log.map(runLogLine).join(''),
  ),
  'Run-log import': onRun(({ input, log }) => {
    const bytes = Buffer.from(runLogHeader(input) + log.map(runLogLine).join(''));
    return () => readRunLog([bytes], 'The log');
  }),
  'A fork at the last step': onRun(
    (parent) => () =>
      openScenario(parent.prepared, { prefix: forkLog(parent, { step: parent.steps, results: [] }, parent.prepared) }),
  ),
  'Comparing two runs that differ throughout': onRun(async ({ log, steps }) => {
    const other = await recorded(steps, 2);
    return () => alignRuns(log, other.log);
  }),
  'What-if on a record': onRun(
    ({ log, scenario, prepared }) =>
      () =>
        whatIf(log, scenarioGuards(scenario), prepared.tokenizer.count),
  ),
  'What the model saw at the last step': onRun(
    ({ log, steps }) =>
      () =>
        contextView(log, findModelCall(log, steps)),
  ),
};
