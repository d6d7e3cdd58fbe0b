import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { toNanos } from '../core/money';
import { drive } from '../engine/drive';
import { openRun } from '../engine/run';
import { canResume } from '../engine/waits';
import { ALL_OFF } from '../guards/registry';
import { runScenario } from './testing/run-scenario';
import { call, eventsOf, firingsOf, openScripted, outcomesOf, reader, runScripted } from './testing/scripted';

const byId = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const tools = [reader('search', 'Order {{id}} is at depot {{$call}}.', { parameters: byId })];
const search = (id) => call('search', { id });
const fourSteps = [search('A-1'), search('B-2'), search('C-3'), 'All three are at depots.'];

/** Runs a script under guards of the test's own making. */
async function runUnder(guard, script) {
  const { setup, ports } = await openScripted({ tools }, script);
  const guards = [
    { guard: { id: 'mine', group: 'tools', options: z.any(), ...guard }, options: { action: guard.action } },
  ];
  const run = openRun({ ...setup, guards }, ports);
  await drive(run);
  return run;
}

describe('the step limit', () => {
  test('stops a four-step task at 3, with the guard, the limit and the count', async () => {
    const result = await runScripted({ tools, guards: { 'max-steps': { limit: 3 } } }, fourSteps);
    expect(result).toMatchObject({ status: 'stopped', stoppedBy: 'max-steps', steps: 3 });
    expect(result.fired).toMatchObject([{ guard: 'max-steps', limit: 3, value: 3 }]);
  });

  test('lets it answer at 4, with no guard', async () => {
    const result = await runScripted({ tools, guards: { 'max-steps': { limit: 4 } } }, fourSteps);
    expect(result).toMatchObject({ status: 'answered', steps: 4, fired: [] });
  });

  test('a nudge before a turn is in that very request', async () => {
    const guards = { 'max-steps': { limit: 3, action: ['nudge', 'stop'] } };
    const { requests, status } = await runScripted({ tools, guards }, fourSteps);
    expect(requests[3].messages.at(-1).text).toMatch('Answer now');
    expect(status).toBe('answered');
  });

  test('the ceiling holds with every guard off', async () => {
    const run = await openScripted({ tools, guards: ALL_OFF }, () => ({ text: '' }));
    await drive(run);
    expect(run.state.steps).toBe(LIMITS.steps);
    expect(run.state.ended).toMatchObject({ status: 'stopped', reason: 'No run may pass 100,000 steps.' });
  }, 60_000);
});

describe('bad calls', () => {
  test('none reaches a tool: each is sent back with its remedy, and the run goes on', async () => {
    const script = [
      call('serach'),
      call('search', '{"id":'),
      call('search', 'null'),
      search('A-1'),
      'It is at a depot.',
    ];
    const { log, status, toolCalls, requests } = await runScripted({ tools }, script);
    expect(outcomesOf(log)).toEqual(['blocked', 'blocked', 'blocked', 'ok']);
    const results = requests.at(-1).messages.filter(({ role }) => role === 'tool');
    expect(results[0]).toMatchObject({ isError: true, text: expect.stringContaining('Did you mean "search"?') });
    for (const { text } of results.slice(1, 3)) expect(text).toMatch('Call it again with a JSON object');
    expect({ status, toolCalls }).toEqual({ status: 'answered', toolCalls: 1 });
  });

  test.each([true, false])('no call of a reply that was cut off runs (valid-call %s)', async (on) => {
    const script = [{ calls: [search('A-1'), call('search', '{"id":"B')], cutOff: true }];
    const { log, requests } = await runScripted({ tools, guards: { 'valid-call': on } }, script);
    expect(outcomesOf(log)).toEqual(['skipped', 'skipped']);
    expect(requests[1].messages.at(-1).text).toMatch('cut off');
  });

  test('an answer that was cut off, or is empty, is not accepted', async () => {
    const result = await runScripted({}, [{ text: 'The answer i', cutOff: true }, ' ', 'Whole.']);
    expect(result).toMatchObject({ status: 'answered', answer: 'Whole.', steps: 3 });
  });
});

describe('ending', () => {
  test('give_up ends the run with its reason, and later calls do not run', async () => {
    const script = [[call('give_up', { reason: 'No such order.' }), search('A-1')]];
    const result = await runScripted({ tools: [...tools, 'give_up'] }, script);
    expect(result).toMatchObject({ status: 'gave-up', answer: 'No such order.' });
    expect(outcomesOf(result.log)).toEqual(['ok', 'skipped']);
  });

  const stopped = { tools: [...tools, { ...reader('mail'), responses: [{ error: 'Mailbox full' }] }] };
  const twoSteps = [search('A-1'), call('mail')];
  const limit = { 'max-steps': { limit: 2 } };

  test("the log's report lists findings, failures and gaps, and costs nothing", async () => {
    const { answer, requests } = await runScripted({ ...stopped, guards: limit }, twoSteps);
    expect(answer).toMatch(/Known: search.*depot 1.*\nFailed: mail.*Mailbox full\nMissing: .*limit is 2/);
    expect(requests).toHaveLength(2);
  });

  test("the model's report has no tools, is paid for, and is no step", async () => {
    const result = await runScripted({ ...stopped, guards: limit, closingReport: 'model' }, twoSteps);
    const unreported = await runScripted({ ...stopped, guards: limit }, twoSteps);
    expect(result).toMatchObject({ status: 'stopped', stoppedBy: 'max-steps', answer: 'The report.', steps: 2 });
    expect(result.requests.at(-1)).toMatchObject({ purpose: 'report', tools: [] });
    expect(result.costUsd).toBeGreaterThan(unreported.costUsd);
  });

  test("a report that the budget cannot pay for is the log's", async () => {
    const tools = [reader('search', 'Found.', { costUsd: 0.0093 })];
    const guards = { 'max-steps': { limit: 1 }, budget: { usd: 0.01 } };
    const result = await runScripted(
      { tools, guards, closingReport: 'model', model: { price: { input: 5, output: 5 } } },
      twoSteps,
    );
    expect(result.answer).toMatch('Known: search');
    expect(result.requests).toHaveLength(1);
    expect(firingsOf(result, 'budget')).toContain('block at 1');
    expect(result.run.state.ledger.cost).toBeLessThanOrEqual(toNanos(0.01));
  });
});

describe('any guard', () => {
  const boom = () => {
    throw new Error('boom');
  };

  test.each([
    ['as it starts', boom],
    ['on a call', () => ({ on: { 'call-proposed': boom } })],
  ])('that throws %s fails the run by name, and nothing runs', async (_when, watch) => {
    const { state, log } = await runUnder({ action: 'note', watch }, fourSteps);
    expect(state.ended).toMatchObject({ status: 'failed', reason: 'The mine guard failed: boom' });
    expect(outcomesOf(log)).not.toContain('ok');
    expect(canResume(state)).toBe(false);
  });

  test('sends a final answer back with a nudge', async () => {
    const doubt = ({ step }) => (step === 1 ? { key: 1, message: 'Prove it.', evidence: [] } : undefined);
    const { state } = await runUnder({ action: 'nudge', watch: () => ({ on: { 'model-replied': doubt } }) }, [
      'One.',
      'Two.',
    ]);
    expect(state.ended).toMatchObject({ status: 'answered', answer: 'Two.' });
    expect(state.agent.history.messages[2].text).toBe('[Guardrail] Prove it.');
  });

  test('holds a final answer while it asks about it', async () => {
    const doubt = () => ({ key: 1, message: 'Is this good enough?', evidence: [] });
    const run = await runUnder({ action: 'ask', watch: () => ({ on: { 'model-replied': doubt } }) }, ['One.']);
    expect(run.state.ended).toBeUndefined();
    await drive(run, { respond: () => ({ kind: 'checkpoint', approved: false }) });
    expect(run.state.ended).toMatchObject({ status: 'stopped', stoppedBy: 'mine' });
  });

  test('brings tools, which the engine answers', async () => {
    const tool = {
      name: 'note',
      description: '',
      parameters: {},
      sideEffect: 'read-only',
      idempotent: true,
      costUsd: 0,
    };
    const { log } = await runUnder({ action: 'note', tools: [tool], watch: () => ({ on: {} }) }, [call('note')]);
    expect(log[0].tools.map(({ name }) => name)).toEqual(['search', 'note']);
    expect(eventsOf(log, 'call-finished')).toMatchObject([{ outcome: 'ok', text: 'Noted.' }]);
  });
});

describe('control', () => {
  test('a run that is paused and stepped gives the same log as one that is not', async () => {
    const run = await openScripted({ tools }, fourSteps);
    for (const step of [0, 1, 2, 3]) {
      expect(await drive(run, { shouldPause: () => run.state.steps >= step })).toBe('paused');
      expect(outcomesOf(run.log)).toHaveLength(step);
    }
    expect(await drive(run)).toBe('ended');
    expect(run.log).toEqual((await runScripted({ tools }, fourSteps)).log);
  });

  test('reads in one turn take the time of the slowest, and writes add up', async () => {
    const slow = (name, sideEffect) => reader(name, 'Done {{$call}}.', { latencyMs: 1000, sideEffect });
    const script = [[call('read', { n: 1 }), call('read', { n: 2 }), call('add', { n: 1 }), call('add', { n: 2 })]];
    const { log } = await runScripted({ tools: [slow('read', 'read-only'), slow('add', 'create')] }, script);
    expect(eventsOf(log, 'call-finished').map(({ at }) => at)).toEqual([1100, 1100, 2100, 3100]);
  });

  test('a flaky scenario gives one run for one seed, and another for another', async () => {
    const flaky = { ...tools[0], responses: [{ chance: 0.5, error: 'Error' }, { result: 'Shipped.' }] };
    const logOf = async (seed) => (await runScenario({ task: 'Search for order A-1.', tools: [flaky], seed })).log;
    expect(await logOf(3)).toEqual(await logOf(3));
    const outcomes = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(async (seed) => outcomesOf(await logOf(seed))[0]));
    expect(new Set(outcomes)).toEqual(new Set(['ok', 'error']));
  });

  test("a longer description raises every step's estimate", async () => {
    const sizes = async (description) => {
      const { log } = await runScripted({ tools: [{ ...tools[0], description }] }, fourSteps);
      return eventsOf(log, 'model-replied').map(({ charge }) => charge.usage.input);
    };
    const [short, long] = [await sizes('Finds.'), await sizes('Finds one order by its id, and says where it is.')];
    expect(long.map((tokens, step) => tokens > short[step])).toEqual([true, true, true, true]);
  });
});
