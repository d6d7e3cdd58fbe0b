import { describe, expect, test } from 'vitest';
import { drive } from '../engine/drive';
import { answer, openWaits } from '../engine/waits';
import { approveAll } from './answers';
import { call, eventsOf, openScripted, outcomesOf, reader, runScripted } from './testing/scripted';

const parameters = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const input = {
  tools: [reader('look'), reader('refund', 'Refunded {{id}}.', { sideEffect: 'modify', parameters }), 'ask_user'],
};
const refund = (id) => call('refund', { id });
const yes = (call, more = {}) => ({ kind: 'approval', call, approved: true, ...more });
const reloaded = (log) => JSON.parse(JSON.stringify(log));

describe('approvals', () => {
  test('two in one turn are both in view; the approved one runs once, and the model is told of the other', async () => {
    const { run, requests } = await runScripted(input, [[refund('A'), refund('B')]]);
    expect(openWaits(run.state)).toMatchObject([{ arguments: { id: 'A' } }, { arguments: { id: 'B' } }]);
    answer(run, yes(1));
    expect(await drive(run)).toBe('waiting');
    answer(run, { kind: 'approval', call: 2, approved: false, reason: 'B was paid in cash' });
    await drive(run);
    expect(outcomesOf(run.log)).toEqual(['ok', 'denied']);
    expect(requests[1].messages.at(-1)).toMatchObject({ isError: true, text: expect.stringContaining('paid in cash') });
  });

  test('nothing runs without an answer, or when the run is cancelled while it waits', async () => {
    const { run, status } = await runScripted(input, [refund('A')]);
    expect(status).toBe('needs-input');
    await drive(run, { signal: AbortSignal.abort() });
    expect(run.state.ended.status).toBe('cancelled');
    expect(outcomesOf(run.log)).toEqual(['skipped']);
    expect(() => answer(run, yes(1))).toThrow('not waiting');
  });

  test('an answer counts only once, and only for a call that waits', async () => {
    const { run } = await runScripted(input, [[call('look'), refund('A')]]);
    expect(() => answer(run, yes(1))).toThrow('not waiting');
    expect(() => answer(run, { kind: 'question', call: 2, text: 'yes' })).toThrow('not waiting');
    answer(run, yes(2));
    expect(() => answer(run, yes(2))).toThrow('not waiting');
  });

  test('after a reload it still waits, and nothing earlier runs again', async () => {
    const script = [call('look'), refund('A')];
    const first = await runScripted(input, script);
    const run = await openScripted(input, script, reloaded(first.log));
    expect(await drive(run)).toBe('waiting');
    expect(run.log).toEqual(first.log);
    await drive(run, { respond: approveAll(true) });
    expect(eventsOf(run.log, 'call-finished').map(({ tool }) => tool)).toEqual(['look', 'refund']);
  });

  test('an edit runs with the new arguments, and the model is told', async () => {
    const { effects, requests } = await runScripted(input, [refund('A')], {
      respond: () => yes(1, { arguments: { id: 'B' } }),
    });
    expect(effects).toMatchObject([{ arguments: { id: 'B' } }]);
    expect(requests[1].messages.at(-1).text).toMatch('changed the arguments of refund to {"id":"B"}');
  });

  test('a summary tells of an edited call as it ran', async () => {
    const looks = [1, 2, 3].map((page) => call('look', { page }));
    const wordy = [reader('look', `Page {{$call}}. ${'More words. '.repeat(80)}`), ...input.tools.slice(1)];
    const guards = { compact: { atTokens: 500, keep: 1 }, 'no-progress': false };
    const { log } = await runScripted({ tools: wordy, guards }, [refund('A'), ...looks], {
      respond: () => yes(1, { arguments: { id: 'B' } }),
    });
    expect(eventsOf(log, 'history-compacted')[0].summary.done).toEqual([expect.stringContaining('{"id":"B"}')]);
  });

  test('an edit that breaks a rule is blocked, yes or no', async () => {
    const { log } = await runScripted(input, [refund('A')], { respond: () => yes(1, { arguments: { id: 7 } }) });
    expect(outcomesOf(log)).toEqual(['blocked']);
  });

  test('an edit that raises a new question is asked about again', async () => {
    const respond = ({ call }) => (call === 1 ? yes(1) : undefined);
    const { run } = await runScripted(input, [refund('A'), refund('B')], { respond });
    answer(run, yes(2, { arguments: { id: 'A' } }));
    expect(await drive(run)).toBe('waiting');
    expect(openWaits(run.state)).toMatchObject([{ arguments: { id: 'A' }, reasons: [{ guard: 'duplicate-effect' }] }]);
    answer(run, yes(2, { arguments: { id: 'A' } }));
    await drive(run);
    expect(outcomesOf(run.log)).toEqual(['ok', 'ok']);
  });
});

test("ask_user waits with its question, over a reload too, and the reply is the call's result", async () => {
  const script = [call('ask_user', { question: 'Which order?' })];
  const first = await runScripted(input, script);
  expect(first).toMatchObject({ status: 'needs-input', answer: 'Which order?' });
  const respond = ({ call }) => ({ kind: 'question', call, text: 'A-17' });
  const { requests, status } = await runScripted(input, script, { prefix: reloaded(first.log), respond });
  expect(requests[0].messages.at(-1)).toMatchObject({ role: 'tool', text: 'A-17' });
  expect(status).toBe('answered');
});

describe('checkpoints', () => {
  const asking = { ...input, guards: { 'max-steps': { limit: 1, action: 'ask' } } };

  test.each([
    [true, { status: 'answered', steps: 2 }],
    [false, { status: 'stopped', stoppedBy: 'max-steps', steps: 1 }],
  ])('a limit that asks waits before the call is sent, and goes on: %s', async (approved, outcome) => {
    const first = await runScripted(asking, [call('look')]);
    expect(openWaits(first.run.state)).toMatchObject([{ kind: 'checkpoint', reason: { guard: 'max-steps' } }]);
    expect(first.requests).toHaveLength(1);
    const respond = () => ({ kind: 'checkpoint', approved });
    expect(await runScripted(asking, [], { prefix: reloaded(first.log), respond })).toMatchObject(outcome);
  });
});
