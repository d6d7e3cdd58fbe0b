import { expect, onTestFinished, test, vi } from 'vitest';
import { liveScenario } from '../cli/testing/command';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { testEnvironment } from '../run/testing/run-scenario';
import { mixedVariants, modelFingerprints, withEditedModels } from './model-changes';
import { planExperiment } from './plan';
import { buildReport } from './report';
import { prepareVariants, runExperiment } from './run-experiment';
import { createSilenceWatch } from './silence';

const ANSWER = { text: 'It cannot be found.', usage: { input: 500, output: 500 } };
const ANSWER_USD = 0.005;

async function serve(script) {
  const server = await startFakeServer(script);
  onTestFinished(server.close);
  return server;
}

/** An experiment that is stored as it goes, so that each `run` goes on from the one before. */
function stored() {
  const [trials, spending, logs] = [new Map(), new Map(), new Map()];
  async function run(input, options = {}) {
    const plan = await planExperiment(input);
    const done = [...trials.values()].filter(({ awaits }) => !awaits);
    const begun = new Map([...logs].filter(([index]) => !done.some((trial) => trial.index === index)));
    await runExperiment(plan, await prepareVariants(plan, testEnvironment), {
      done,
      begun,
      keep: (index, { log }) => ({ save: async () => void logs.set(index, structuredClone(log)) }),
      onSpending: (spent) => spending.set(spent.index, spent),
      onTrial: (trial) => trials.set(trial.index, trial) && spending.set(trial.index, trial),
      ...options,
    });
    return buildReport(plan, [...trials.values()], false, [...spending.values()]);
  }
  return { run, logs, awaited: () => new Set([...trials.values()].flatMap(({ awaits }) => awaits ?? [])) };
}

test.each([401, 429])("a %i on a run's first call is in its log, and costs nothing", async (status) => {
  let isMended = false;
  const server = await serve(() => (isMended ? ANSWER : { status, error: 'No.', headers: { 'retry-after': '0' } }));
  const { run, logs } = stored();
  const input = liveScenario(server, { repeats: 3 });
  await run(input);
  expect(logs.get(0).at(-1)).toMatchObject({ type: 'run-ended', status: 'failed' });
  isMended = true;
  expect(await run(input)).toMatchObject({ costUsd: 3 * ANSWER_USD, heldUsd: 0, variants: [{ passed: 3 }] });
});

test('a refusal is saved before the wait for its retry', async () => {
  const server = await serve(() => ({ status: 429, error: 'Slow down.', headers: { 'retry-after': '60' } }));
  const [{ run, logs }, abort] = [stored(), new AbortController()];
  const ended = run(liveScenario(server), { abort: abort.signal });
  await vi.waitUntil(() => logs.get(0)?.at(-1).type === 'model-failed', 5000);
  abort.abort();
  expect(await ended).toMatchObject({ costUsd: 0, heldUsd: 0 });
});

test('calls that were dropped are held, block the budget by name, and can be released', async () => {
  const abort = new AbortController();
  const server = await serve((_, index) => {
    if (index === 1) abort.abort();
    return index < 2 ? { ending: 'stall' } : ANSWER;
  });
  const { run, awaited } = stored();
  const input = liveScenario(server, { repeats: 6, budgetUsd: 0.0705 });
  const stopped = await run(input, { abort: abort.signal });
  expect(stopped).toMatchObject({ costUsd: 0, heldUsd: expect.closeTo(0.07, 2), errors: [] });

  expect((await run(input)).errors).toEqual([{ runs: 6, reason: expect.stringContaining('held') }]);
  expect([awaited(), server.requests.length]).toEqual([new Set(['release']), 2]);
  const released = await run(input, { releasesHeld: true });
  expect(released).toMatchObject({ costUsd: 6 * ANSWER_USD, heldUsd: 0, variants: [{ passed: 6 }] });
});

test('held money is in no mean, and a run that it stops is no failure', async () => {
  const server = await serve((_, index) => (index === 0 ? { ending: 'break' } : ANSWER));
  const { run, awaited } = stored();
  const input = liveScenario(server, { variants: [{ name: 'a' }, { name: 'b' }], guards: { budget: { usd: 0.036 } } });
  await run(input, { concurrency: 1 });
  const blocked = await run(input);
  expect(blocked.variants).toMatchObject([{ errors: 1, heldUsd: expect.closeTo(0.035, 2) }, { passed: 1 }]);
  expect(awaited()).toEqual(new Set(['release']));
  const { variants } = await run(input, { releasesHeld: true });
  expect(variants.map(({ meanCostUsd }) => meanCostUsd)).toEqual([ANSWER_USD, ANSWER_USD]);
});

test('a server that hangs is named and not waited for run after run, and a corrected model takes over', async () => {
  const [silent, working] = [await serve(() => ({ ending: 'stall' })), await serve(() => ANSWER)];
  const { run } = stored();
  const input = liveScenario(silent, { repeats: 12, guards: { deadline: { seconds: 1 } } });
  const silence = createSilenceWatch(() => performance.now() * 100);
  const ended = run(input, { silence });
  await vi.waitUntil(() => silence.describe()?.startsWith(`4 runs waiting for ${new URL(silent.url).host}`), 5000);
  expect((await ended).variants).toMatchObject([{ errors: 12 }]);
  expect([silent.requests.length, silence.describe()]).toEqual([4, undefined]);

  const edited = liveScenario(working, { task: 'Another.', model: { id: 'other', price: { input: 4, output: 16 } } });
  const report = await run(withEditedModels(input, edited));
  expect(report).toMatchObject({ costUsd: 12 * 2 * ANSWER_USD, variants: [{ passed: 12 }] });
  expect(working.requests[0].body).toMatchObject({ model: 'other', messages: [{ content: input.task }] });
});

test('a variant with results may move to another address, but not to another model', async () => {
  const variants = (id) => [{ name: 'a' }, { name: 'b', set: { system: id, 'model.id': id } }];
  const ran = liveScenario({ url: 'http://localhost:1/v1' }, { variants: variants('typo') });
  const corrected = withEditedModels(
    ran,
    liveScenario({ url: 'http://localhost:2/v1' }, { variants: variants('right') }),
  );
  expect(corrected.variants[1].set).toEqual({ system: 'typo', 'model.id': 'right' });
  const [before, plan] = [modelFingerprints(await planExperiment(ran)), await planExperiment(corrected)];
  const mixedAfter = (outcome) =>
    mixedVariants(plan, before, [
      { index: 0, outcome: 'passed' },
      { index: 1, outcome },
    ]);
  expect([mixedAfter('error'), mixedAfter('failed')]).toEqual([[], ['b']]);
});
