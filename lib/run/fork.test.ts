import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { drive } from '../engine/drive';
import { sse, startFakeServer } from '../models/providers/testing/fake-server';
import { EVENTS_OF, SIGNATURE } from '../models/providers/testing/streams';
import { checkEvents } from '../scenario/run-log';
import { approveAll } from './answers';
import { contextView, findModelCall } from './context-view';
import { forkAgain, forkLog, previewFork } from './fork';
import { openScenario, scenarioGuards } from './prepare';
import { whatIf } from './replay';
import { resultOf } from './summary';
import { anyCase, playCase } from './testing/any-scenario';
import { prepareInput } from './testing/run-scenario';
import { call, eventsOf, outcomesOf, reader, runScripted } from './testing/scripted';

const base = { task: 'Do the task.', system: 'Old prompt.', tools: [reader('look')] };
const looks = [1, 2, 3, 4].map((page) => call('look', { page }));

async function parentOf(input, script, options?) {
  return { ...(await runScripted(input, script, options)), scenario: (await prepareInput(input)).scenario };
}

async function fork(parent, input, step, script, results = []) {
  const prepared = await prepareInput(input);
  const prefix = forkLog(parent, { step, results }, prepared);
  return { ...(await runScripted(input, script, { prefix })), scenario: prepared.scenario };
}

describe('any run, forked at any step', () => {
  const forAll = (check) =>
    fc.assert(
      fc.asyncProperty(anyCase, fc.nat(), async (given, luck) => {
        const whole = { ...given, cancelAt: Infinity };
        const prepared = await prepareInput(given.input);
        const { log, run } = await playCase(prepared, whole);
        fc.pre(run.state.steps > 0);
        await check({ scenario: prepared.scenario, log }, (luck % run.state.steps) + 1, prepared, whole);
      }),
      { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 50) },
    );

  it(
    'gives the same remainder when nothing is changed',
    () =>
      forAll(async (parent, step, prepared, given) => {
        const { log } = await playCase(prepared, given, forkLog(parent, { step, results: [] }, prepared));
        expect(log.filter(({ type }) => type !== 'run-forked')).toEqual(parent.log);
      }),
    30_000,
  );

  it(
    'keeps its past, pairs each call with one result, and reads back, under another prompt',
    () =>
      forAll(async (parent, step, _rig, given) => {
        const prepared = await prepareInput({ ...given.input, system: 'Another prompt.' });
        const prefix = forkLog(parent, { step, results: [] }, prepared);
        const { log, run, requests } = await playCase(prepared, given, prefix);
        expect(log.slice(0, prefix.length - 1)).toEqual(parent.log.slice(0, prefix.length - 1));
        expect(requests.filter((request) => request.purpose === 'step' && request.step < step)).toEqual([]);
        expect(
          eventsOf(log, 'call-finished')
            .map((event) => event.call)
            .sort((a, b) => a - b),
        ).toEqual(Array.from({ length: run.state.calls }, (_, index) => index + 1));
        expect(checkEvents(JSON.parse(JSON.stringify(log)))).toEqual(log);
        // The erratic model overruns its deadline, which what-if rightly reports.
        if (!given.erratic)
          expect(whatIf(log, scenarioGuards(prepared.scenario), prepared.tokenizer.count).divergesAt).toBeUndefined();
      }),
    30_000,
  );
});

it('shows earlier steps what they saw, and later ones the changes', async () => {
  const parent = await parentOf(base, looks);
  const replaced = { step: 2, position: 1, text: 'Gone for good.', isError: true };
  const { log } = await fork(parent, { ...base, system: 'New prompt.' }, 4, looks, [replaced]);
  const seen = (step) => JSON.stringify(contextView(log, findModelCall(log, step)).context);
  expect(seen(3)).toMatch(/Old prompt.*Found 2/);
  expect(seen(4)).toMatch(/New prompt.*Gone for good/);
  expect(seen(4)).not.toContain('Found 2');
  expect(eventsOf(log, 'run-forked')[0].changes).toEqual([
    { path: 'system', before: 'Old prompt.', after: 'New prompt.' },
  ]);
});

it('counts earlier spend and steps against the limits', async () => {
  const parent = await parentOf(base, looks);
  for (const [id, setting] of [
    ['budget', { usd: parent.costUsd / 2 }],
    ['max-steps', { limit: 2 }],
  ]) {
    const forked = await fork(parent, { ...base, guards: { [id]: setting } }, 5, looks);
    expect([forked.stoppedBy, forked.steps, forked.requests]).toEqual([id, 4, []]);
  }
});

it('goes on past the limit that stopped a run, from the step that what-if names', async () => {
  const parent = await parentOf({ ...base, guards: { 'max-steps': { limit: 2 } } }, looks);
  const { forkAt } = whatIf(parent.log, scenarioGuards((await prepareInput(base)).scenario));
  expect(forkAt).toBe(3);
  expect(await fork(parent, base, forkAt, looks)).toMatchObject({ status: 'answered', steps: 5 });
});

describe('approvals', () => {
  const pay = reader('pay', 'Paid.', { sideEffect: 'destructive' });
  const input = { ...base, tools: [pay] };

  it('asks again about a call that the parent had approved', async () => {
    const parent = await parentOf(input, [call('pay')], { respond: approveAll(true) });
    expect(parent.effects).toHaveLength(1);
    expect(await fork(parent, input, 1, [call('pay')])).toMatchObject({ halt: 'waiting', effects: [] });
  });

  it('gates a tool by the level that the fork gives it, and keeps the effects of one that it removes', async () => {
    const script = [call('pay'), call('look')];
    const parent = await parentOf({ ...base, tools: [pay, reader('look')] }, script, { respond: approveAll(true) });
    const forked = await fork(parent, { ...base, tools: [{ ...pay, name: 'look' }] }, 2, script);
    expect(forked).toMatchObject({ halt: 'waiting', effects: [{ tool: 'pay' }] });
  });

  it('withdraws an approved plan when the set-up changes', async () => {
    const planned = { ...input, guards: { 'plan-first': true, approval: false } };
    const script = [call('propose_plan', { summary: 'Pay.', steps: [{ tool: 'pay', targets: [] }] }), call('pay')];
    const parent = await parentOf(planned, script, { respond: approveAll(true) });
    expect(outcomesOf((await fork(parent, planned, 2, script)).log)).toEqual(['ok', 'ok']);
    expect(outcomesOf((await fork(parent, { ...planned, system: 'New.' }, 2, script)).log)).toEqual(['ok', 'blocked']);
  });
});

it('is made again under another limit, and a fork of it further back says all that changed', async () => {
  const changed = { ...base, system: 'New prompt.' };
  const results = [{ step: 2, position: 1, text: 'Other.', isError: false }];
  const first = await fork(await parentOf(base, looks), changed, 3, looks, results);
  const again = forkAgain(first, await prepareInput({ ...changed, guards: { 'max-steps': { limit: 3 } } }));
  expect(eventsOf(again, 'run-forked')).toMatchObject([
    { step: 2, results, changes: [{ path: 'system' }, { path: 'guards.max-steps.limit', after: '3' }] },
  ]);
  expect(previewFork(first, 2, first.scenario)).toMatchObject({
    changes: [{ path: 'system' }],
    results: [{ text: 'Found 1.' }],
  });
});

it('refuses a step or a result that the run does not have', async () => {
  const parent = await parentOf(base, looks);
  for (const step of [0, 6, 99]) await expect(fork(parent, base, step, looks)).rejects.toThrow('from 1 to 5');
  const late = { step: 3, position: 1, text: '', isError: false };
  await expect(fork(parent, base, 3, looks, [late])).rejects.toThrow('no result 1 of step 3');
});

it('sends signed reasoning back only while all before it is unchanged, at its own price', async () => {
  const turn = { reasoning: 'Hm.', calls: [{ id: 'c1', name: 'look', input: '{}' }] };
  const server = await startFakeServer((_request, index) => ({
    body: sse(...EVENTS_OF.anthropic(index ? { text: 'Done.' } : turn)),
  }));
  onTestFinished(() => server.close());
  const environment = { keyFor: () => 'test-key', fetch: (_address, init) => fetch(server.url, init) };
  const input = { ...base, model: { provider: 'anthropic', id: 'claude-test', price: { input: 3, output: 15 } } };
  const prepared = await prepareInput(input, environment);
  const run = openScenario(prepared);
  await drive(run);
  const log = run.log.with(0, { ...run.log[0], price: { input: 0, output: 0 } });

  for (const [system, isSigned] of [
    [base.system, true],
    ['New prompt.', false],
  ]) {
    const next = await prepareInput({ ...input, system }, environment);
    const forked = openScenario(next, {
      prefix: forkLog({ scenario: prepared.scenario, log }, { step: 2, results: [] }, next),
    });
    await drive(forked);
    expect(JSON.stringify(server.requests.at(-1).body).includes(SIGNATURE)).toBe(isSigned);
    expect(resultOf(forked).costUsd).toBe(resultOf(run).costUsd);
  }
  expect(server.requests).toHaveLength(4);
});

it('hands a simulated run to a real model, which gets the history and is called only for what is left', async () => {
  const server = await startFakeServer(() => ({ text: 'Done.' }));
  onTestFinished(() => server.close());
  const model = { provider: 'openai-compatible', id: 'test', baseUrl: server.url, price: { input: 1, output: 1 } };
  const prepared = await prepareInput({ ...base, model });
  const run = openScenario(prepared, {
    prefix: forkLog(await parentOf(base, looks), { step: 3, results: [] }, prepared),
  });
  await drive(run);
  expect(resultOf(run)).toMatchObject({ status: 'answered', steps: 3 });
  expect(server.requests.map(({ body }) => body.messages.map(({ role }) => role).join())).toEqual([
    'system,user,assistant,tool,assistant,tool',
  ]);
});
