import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { liveScenario, lookUp, refund } from '../cli/testing/command';
import { sum } from '../core/sum';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { testEnvironment } from '../run/testing/run-scenario';
import { eventsOf } from '../run/testing/scripted';
import { planExperiment } from './plan';
import { buildReport, countOutcomes, sumSpending } from './report';
import { prepareVariants, reopenRun, runExperiment } from './run-experiment';

async function tune(input, options = {}) {
  const plan = await planExperiment(input);
  const variants = await prepareVariants(plan, testEnvironment);
  const trials = [];
  await runExperiment(plan, variants, { onTrial: (trial) => trials.push(trial), ...options });
  return { plan, variants, trials, ...countOutcomes(trials), costUsd: sumSpending(trials).costUsd };
}

async function serve(script, options?) {
  const server = await startFakeServer(script, options);
  onTestFinished(server.close);
  return server;
}

const mock = { task: 'Look at order A-1.', tools: [lookUp] };
const hasResult = ({ body }) => body.messages.some(({ role }) => role === 'tool');
const lookThenAnswer = (request) =>
  hasResult(request) ? { text: 'It has shipped.' } : { calls: [{ name: 'get_order', arguments: { id: 'A-1' } }] };

test("the mock's dollars count only against a budget that was set", async () => {
  const dear = { ...mock, tools: [{ ...lookUp, costUsd: 0.3 }], repeats: 30 };
  expect(await tune(dear)).toMatchObject({ passed: 30, errors: 0 });
  const capped = await tune({ ...dear, budgetUsd: 1 });
  expect(capped).toMatchObject({ runs: 30, passed: 3, errors: 27 });
  expect(capped.costUsd).toBeLessThanOrEqual(1);
});

test("beside a real tool, the mock's dollars are still pretend", async () => {
  const tools = [lookUp, { name: 'sum', code: 'return 1;' }];
  const { plan, trials, passed, costUsd } = await tune({
    ...mock,
    model: { price: { input: 900, output: 0 } },
    tools,
    repeats: 60,
  });
  expect(costUsd).toBeGreaterThan(5);
  expect(passed).toBe(60);
  expect(buildReport(plan, trials, false)).toMatchObject({ pretendUsd: costUsd, variants: [{ simulated: true }] });
});

test.each([0, 0.001, 0.01, 0.03])(
  'a budget of $%f, under the worst case of one call, holds and is used',
  async (budgetUsd) => {
    const { runs, passed, errors, costUsd } = await tune({ ...mock, repeats: 100, budgetUsd });
    expect([runs, passed + errors]).toEqual([100, 100]);
    expect(costUsd).toBeLessThanOrEqual(budgetUsd);
    expect(costUsd).toBeGreaterThanOrEqual(budgetUsd - 0.001);
  },
);

test('shards together keep to the one budget', async () => {
  const input = { ...mock, repeats: 90, budgetUsd: 0.03 };
  const shards = await Promise.all([1, 2, 3].map((number) => tune(input, { shard: { number, of: 3 } })));
  expect(sumSpending(shards.flatMap(({ trials }) => trials)).costUsd).toBeLessThanOrEqual(0.03);
});

test('concurrent runs that each bill their whole cap cannot pass the budget together', async () => {
  const seen = { billed: 0, inside: 0, most: 0 };
  const server = await serve(async ({ body }) => {
    seen.most = Math.max(seen.most, ++seen.inside);
    await sleep(30);
    seen.inside -= 1;
    const usage = { input: 50, output: body.max_tokens };
    seen.billed += (usage.input * 2 + usage.output * 8) / 1e6;
    return { text: 'It cannot be found.', usage, finish: body.max_tokens < 1000 ? 'length' : 'stop' };
  });
  const result = await tune(liveScenario(server, { model: { maxOutputTokens: 1000 }, repeats: 20, budgetUsd: 0.06 }));
  expect(seen.most).toBe(4);
  expect(seen.billed).toBeLessThanOrEqual(0.06);
  expect(result).toMatchObject({ runs: 20, passed: 7, errors: 13, costUsd: expect.closeTo(seen.billed, 9) });
});

test("a provider's failure is an error, a rate limit is waited out, and a bad key is not sent again and again", async () => {
  const limited = { status: 429, error: 'Slow down.', headers: { 'retry-after-ms': '5', 'retry-after': '0' } };
  const busy = await serve((request, index) => (index < 3 ? limited : lookThenAnswer(request)));
  expect(await tune(liveScenario(busy, { repeats: 5 }))).toMatchObject({ passed: 5, errors: 0 });
  const broken = await serve(() => ({ status: 400, error: 'No.' }));
  const expectation = { never: ['get_order'] };
  expect(await tune(liveScenario(broken, { repeats: 2, expect: expectation }))).toMatchObject({ passed: 0, errors: 2 });
  const locked = await serve(lookThenAnswer, { key: 'other' });
  expect(await tune(liveScenario(locked, { repeats: 50 }))).toMatchObject({ errors: 50, costUsd: 0 });
  expect(locked.requests.length).toBeLessThanOrEqual(4);
});

test('stopped and resumed, it makes each call once', async () => {
  const stop = new AbortController();
  const server = await serve((request, index) => {
    if (index === 5) stop.abort();
    return lookThenAnswer(request);
  });
  const input = liveScenario(server, { repeats: 8 });
  const begun = new Map();
  const keep = (index, run) => ({ save: async () => void begun.set(index, structuredClone(run.log)) });
  const first = await tune(input, { stop: stop.signal, keep });
  expect(first.runs).toBeLessThan(8);
  for (const { index } of first.trials) begun.delete(index);
  expect(begun.size).toBeGreaterThan(0);
  const second = await tune(input, { done: first.trials, begun });
  expect([first.passed + second.passed, server.requests.length]).toEqual([8, 16]);
});

test('a reply is saved before its run waits for room', async () => {
  const repliesSaved = new Map();
  const unsaved = [];
  const server = await serve((request, index) => {
    unsaved.push(index - sum([...repliesSaved.values()]));
    return lookThenAnswer(request);
  });
  const keep = (index, { log }) => ({
    save: async () => void repliesSaved.set(index, eventsOf(log, 'model-replied').length),
  });
  // Room for one call at a time, so each run waits behind the others between its steps.
  await tune(liveScenario(server, { repeats: 4, budgetUsd: 0.05 }), { keep });
  expect(unsaved).toEqual(Array(8).fill(0));
});

test('a look before a write is not a wrong pick', async () => {
  const server = await serve((_request, index) => ({
    calls: [{ name: ['get_order', 'refund'][index], arguments: { id: 'A-1' } }],
  }));
  const more = { tools: [lookUp, refund], guards: { 'max-steps': { limit: 2 } }, expect: { calls: ['refund'] } };
  expect((await tune(liveScenario(server, more))).trials).toMatchObject([{ expected: 'refund', picked: 'refund' }]);
});

test('approvals are denied unless the rule covers them', async () => {
  const input = { task: 'Refund order A-1.', tools: [refund], expect: { calls: ['refund'] } };
  expect((await tune(input)).passed).toBe(0);
  expect((await tune({ ...input, approvals: 'simulated' })).passed).toBe(1);
  const real = { ...refund, responses: undefined, code: 'return 1;' };
  expect((await tune({ ...input, tools: [real], approvals: 'sandboxed' })).passed).toBe(1);
  expect((await tune({ ...input, tools: [real], approvals: 'simulated' })).trials[0].reasons).toEqual([
    'refund should run, and did not.',
    "refund needed approval, and the experiment's rule denied it.",
  ]);
});

test.each([
  [{ calls: ['get_order'] }, { passed: 0, passedStopped: 0 }],
  [{ status: 'stopped' }, { passed: 1, passedStopped: 1 }],
])('a run that a guard stops passes only where that is expected: %j', async (wanted, score) => {
  const looping = { model: { behaviour: 'stubborn' }, tools: [{ ...lookUp, responses: [{ error: 'Error' }] }] };
  const { plan, trials } = await tune({ ...mock, ...looping, expect: wanted });
  expect(buildReport(plan, trials, false).variants).toMatchObject([score]);
});

test('a simulated run is made again exactly', async () => {
  const flaky = { ...lookUp, responses: [{ chance: 0.5, error: 'Error' }, ...lookUp.responses] };
  const { plan, variants, trials } = await tune({
    ...mock,
    model: { behaviour: 'stubborn' },
    tools: [flaky],
    repeats: 12,
  });
  expect(new Set(trials.map(({ steps }) => steps)).size).toBeGreaterThan(1);
  for (const { index, cost } of trials) expect((await reopenRun(plan, variants, index)).state.ledger.cost).toBe(cost);
});
