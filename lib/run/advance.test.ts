import { describe, expect, test } from 'vitest';
import { advance } from '../engine/advance';
import { foldLog } from '../engine/apply';
import { drive } from '../engine/drive';
import { recordOutcome, reserve } from '../engine/model-turn';
import { openCalls } from '../engine/state';
import { addUserMessage } from '../engine/waits';
import { call, openScripted, reader, runScripted } from './testing/scripted';

const input = { tools: [reader('look'), reader('refund', 'Refunded.', { sideEffect: 'modify' })] };
const turn = { waitedMs: 0 };

describe('advance', () => {
  test('starts no turn without a go-ahead, and gives the same need until it is met', async () => {
    const run = await openScripted(input, []);
    expect([advance(run).do, advance(run).do, run.log.length]).toEqual(['start-turn', 'start-turn', 1]);
    expect([advance(run, { turn }).do, advance(run, { turn }).do, run.log.length]).toEqual(['reserve', 'reserve', 2]);
  });

  test('takes one call at a time for a caller that makes the calls, once all are checked', async () => {
    const run = await openScripted(input, []);
    reserve(run, advance(run, { turn }).wanted, 100);
    const calls = ['refund', 'look'].map((name) => ({ id: name, name, input: '{}' }));
    const message = { role: 'assistant', text: '', reasoning: '', calls };
    recordOutcome(run, advance(run).calling, { kind: 'reply', message, cutOff: false, ms: 5 });
    const [refund, look] = openCalls(run.state);
    expect(advance(run, { call: look })).toMatchObject({ do: 'run-tools', calls: [{ tool: 'look' }] });
    expect(refund.gate.is).toBe('asking');
    expect(advance(run, { call: refund }).do).toBe('wait');
    expect(run.state).toEqual(foldLog(run.log));
  });
});

describe('drive', () => {
  test('waits for a slow answer to shouldPause, and a Stop in the meantime ends the run', async () => {
    const stop = new AbortController();
    async function shouldPause() {
      await Promise.resolve();
      stop.abort();
      return true;
    }
    const { halt, status, requests } = await runScripted(input, [], { signal: stop.signal, shouldPause });
    expect([halt, status, requests.length]).toEqual(['ended', 'cancelled', 0]);
  });
});

describe("a user's message", () => {
  const script = ['Which order?', call('look'), 'It is held.'];

  test('takes an answered run on, and the log alone gives the same state', async () => {
    const { run, requests } = await runScripted(input, script);
    addUserMessage(run, 'A-17.');
    expect(await drive(run)).toBe('ended');
    expect(requests[1].messages.map(({ text }) => text)).toEqual(['Do the task.', 'Which order?', 'A-17.']);
    expect(run.state.ended).toMatchObject({ status: 'answered', answer: 'It is held.', step: 3 });
    expect(foldLog(run.log)).toEqual(run.state);
  });

  test('that a log only records leaves the run as it was', async () => {
    const { log, run } = await runScripted(input, script);
    const recorded = { type: 'user-spoke', text: 'A-17.', step: 1, at: run.state.at };
    expect(foldLog([...log, recorded])).toEqual({ ...run.state, events: log.length + 1 });
  });

  test('is refused between a call and its result, and after a stop', async () => {
    const waiting = await runScripted(input, [call('refund')]);
    const stopped = await runScripted({ ...input, guards: { 'max-steps': { limit: 1 } } }, [call('look')]);
    for (const { run } of [waiting, stopped]) expect(() => addUserMessage(run, 'Hello?')).toThrow('only after');
  });
});
