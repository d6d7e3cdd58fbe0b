import { describe, expect, test } from 'vitest';
import { openWaits } from '../../engine/waits';
import { forkLog } from '../../run/fork';
import { prepareInput } from '../../run/testing/run-scenario';
import { call, reader, runScripted } from '../../run/testing/scripted';
import { resumablePrefix } from './resume';

const base = { task: 'Look.', tools: [reader('look')] };
const stages = ['find', 'tell'].map((name) => ({ name, task: 'Go on.' }));
const agents = [{ name: 'helper', tools: ['look'] }];

test.each([
  ['the main agent', base, [call('look', { n: 1 }), call('look', { n: 2 })]],
  ['a stage', { ...base, stages }, [call('look', { n: 1 }), call('look', { n: 2 })]],
  ['a sub-agent', { ...base, agents }, [call('helper', { task: 'Look.' }), call('look')]],
])('a run that was stopped by hand in %s goes on from there', async (_where, input, script) => {
  const stop = new AbortController();
  let turns = 0;
  const shouldPause = () => void (++turns > script.length && stop.abort());
  const stopped = await runScripted(input, script, { signal: stop.signal, shouldPause });
  expect(stopped.status).toBe('cancelled');

  const resumed = await runScripted(input, script, { prefix: resumablePrefix(stopped.log, await prepareInput(input)) });
  expect(resumed.log).toEqual((await runScripted(input, script)).log);
});

describe("a log's claim that a real call was let through", async () => {
  const input = { ...base, tools: [{ name: 'refund', code: 'return "Refunded."' }], agents: [{ name: 'helper' }] };
  const prepared = await prepareInput(input);
  const { log } = await runScripted(input, [[call('refund'), call('helper', { task: 'Look.' })]]);
  const passed = log.map(({ fired: _fired, ...event }) => event);
  const stamp = { step: 1, at: 100 };
  const finished = { ...passed.find(({ call }) => call === 1), type: 'call-finished', outcome: 'ok', text: '' };
  const inHelper = [
    { type: 'agent-started', name: 'helper', task: 'Look.', call: 2, ...stamp },
    { ...finished, ms: 0, cost: 0 },
    { type: 'agent-ended', status: 'answered', answer: 'Done.', ...stamp },
  ];
  const forked = (events) => forkLog({ scenario: prepared.scenario, log: events }, { step: 2, results: [] }, prepared);

  test.each([
    ['on resuming', () => resumablePrefix(passed, prepared)],
    ['on resuming, with a result in the wrong place', () => resumablePrefix([...passed, ...inHelper], prepared)],
    ['in a fork', () => forked([...passed, log.find(({ type }) => type === 'turn-wanted')])],
  ])('is not believed %s', async (_when, prefixOf) => {
    const { run } = await runScripted(input, [], { prefix: prefixOf() });
    expect(openWaits(run.state)).toMatchObject([{ kind: 'approval', tool: 'refund' }]);
  });
});
