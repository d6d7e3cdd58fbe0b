import { describe, expect, onTestFinished, test } from 'vitest';
import { drive } from '../engine/drive';
import { canResume, releaseHeld, resume } from '../engine/waits';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { checkEvents } from '../scenario/run-log';
import { openScenario } from './prepare';
import { resultOf } from './summary';
import { prepareInput } from './testing/run-scenario';
import { eventsOf, reader } from './testing/scripted';

const call = (name, n) => ({ calls: [{ name, arguments: { n, task: 'Look.' } }] });
const NO_LOOP_GUARDS = { repeat: false, 'no-progress': false, cycle: false };

async function played(script, { model = {}, guards = {}, ...input } = {}) {
  const server = await startFakeServer(script);
  onTestFinished(server.close);
  const real = { provider: 'openai-compatible', id: 'fake', baseUrl: server.url, price: { input: 2, output: 10 } };
  const scenario = { task: 'Look it up.', tools: [reader('look')], guards: { ...NO_LOOP_GUARDS, ...guards }, ...input };
  const prepared = await prepareInput({ ...scenario, model: { ...real, ...model } });
  const run = openScenario(prepared);
  run.ports.wait = async () => {};
  await drive(run);
  const reloaded = () => openScenario(prepared, { prefix: checkEvents(structuredClone(run.log)) });
  return { run, server, reloaded, result: resultOf(run) };
}

describe('a call with no bill', () => {
  const unbilled = (steps) => (_, index) => ({
    ...(index < steps ? call('look', index) : { text: 'Fine.' }),
    usage: false,
  });

  test('costs what was counted, and the rest of its reservation is held', async () => {
    const { run, result } = await played(unbilled(2));
    const reserved = eventsOf(run.log, 'model-called').reduce((total, { reserved }) => total + reserved.cost, 0);
    expect(result.tokens.output).toBeGreaterThan(0);
    expect(result.tokens.output).toBeLessThan(50);
    expect(result.costUsd).toBeCloseTo((result.tokens.input * 2 + result.tokens.output * 10) / 1e6, 9);
    expect(result.costUsd + result.heldUsd).toBeCloseTo(reserved / 1e9, 9);
  });

  test.each([{ usd: 0.1 }, { tokens: 12_000 }])('stops a run at %j until it is released', async (budget) => {
    const { result, reloaded, server } = await played(unbilled(3), { guards: { budget } });
    expect(result).toMatchObject({ stoppedBy: 'budget', reason: expect.stringMatching(/held.*released/) });
    expect(result.costUsd).toBeLessThan(0.01);
    const sent = server.requests.length;

    const run = reloaded();
    resume(run);
    await drive(run);
    expect([run.state.ended.stoppedBy, server.requests.length]).toEqual(['budget', sent]);
    releaseHeld(run);
    expect(run.state.ledger).toMatchObject({ cost: result.costUsd * 1e9, held: 0, heldTokens: 0 });
    await drive(run);
    expect(run.state).toMatchObject({ steps: 4, ended: { status: 'answered' } });
  });

  test('in a sub-agent, is released there', async () => {
    const script = [call('helper'), { ending: 'break' }, { ending: 'break' }, { text: 'Found.' }, { text: 'Fine.' }];
    const agents = [{ name: 'helper', description: 'Looks.', system: 'Look.', tools: ['look'] }];
    const { run, reloaded } = await played((_, index) => script[index], { agents, guards: { budget: { usd: 0.05 } } });
    while (run.state.ended.status === 'failed') {
      resume(run);
      await drive(run);
    }
    expect(run.state.ended.stoppedBy).toBe('budget');
    const again = reloaded();
    releaseHeld(again);
    await drive(again);
    expect(eventsOf(again.log, 'agent-ended')).toMatchObject([{ answer: 'Found.' }]);
    expect(again.state.ended.answer).toBe('Fine.');
  });

  test('can be what keeps a paid tool from running', async () => {
    const tools = [{ ...reader('look'), costUsd: 0.02 }];
    const { run, result } = await played(unbilled(1), { tools, guards: { budget: { usd: 0.05 } } });
    expect([result.toolCalls, result.fired.at(-1).byHeld, canResume(run.state)]).toEqual([0, true, true]);
  });

  test('is not blamed when the money is really gone', async () => {
    const script = (_, index) => ({ ...call('look', index), usage: index > 0 && { input: 100, output: 20_000 } });
    const { run, result } = await played(script, { guards: { budget: { usd: 0.1 } } });
    expect(result).toMatchObject({ stoppedBy: 'budget', reason: expect.not.stringContaining('released') });
    expect(canResume(run.state)).toBe(false);
  });
});

test.each([
  ['the price counts', { input: 10, output: 40 }, 0, 0.05],
  ['a free model is free', { input: 0, output: 0 }, 0, 0],
  ['a model with no price is free', undefined, 0, 0],
  ['that cost counts', { input: 10, output: 40 }, 0.003, 0.003],
])('with a reported cost, %s', async (_, price, cost, costUsd) => {
  const script = () => ({ text: 'Fine.', usage: { input: 1000, output: 1000, cost } });
  expect((await played(script, { model: { price }, guards: { budget: false } })).result.costUsd).toBe(costUsd);
});

test('every step whose prompt the server cut is marked, though the estimate learns from the bills', async () => {
  const tools = [{ ...reader('look'), responses: [{ result: `Page {{n}}: ${'one more word '.repeat(600)}` }] }];
  const script = ({ body }, index) => ({
    ...(index < 4 ? call('look', index) : { text: 'Fine.' }),
    usage: { input: Math.min(2048, Math.ceil(JSON.stringify(body).length / 4.5)), output: 10 },
  });
  const { run } = await played(script, { tools });
  const marked = eventsOf(run.log, 'model-replied').map(({ charge }) => charge.sentInput !== undefined);
  expect(marked).toEqual([false, false, true, true, true]);
});
