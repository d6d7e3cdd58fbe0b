import { describe, expect, test } from 'vitest';
import { toNanos } from '../core/money';
import { DEEPEST_NESTING } from '../core/roles';
import { openWaits } from '../engine/waits';
import { ALL_OFF } from '../guards/registry';
import { checkScenario } from '../scenario/scenario';
import { FILES } from '../tools/sets/files';
import { takes } from '../tools/sets/tool-set';
import { approveAll } from './answers';
import { contextView, findModelCall } from './context-view';
import { withGuardsOff } from './guards-off';
import { runScenario } from './testing/run-scenario';
import { call, eventsOf, firingsOf, outcomesOf, reader, runScripted, textOf } from './testing/scripted';

const tools = [reader('look', 'The sky is blue.'), reader('pay', 'Paid.', { sideEffect: 'modify', requires: ['pay'] })];
const team = (helper = {}, more = {}) => ({
  system: 'You lead.',
  tools,
  agents: [{ name: 'helper', system: 'You help.', tools: ['look'], ...helper }],
  ...more,
});
const delegate = (task = 'Look up.') => call('helper', { task });
const resultOfHelper = (log) => eventsOf(log, 'call-finished').find(({ tool }) => tool === 'helper');

describe('a sub-agent', () => {
  test('has its own context and tools, and its caller sees only its answer', async () => {
    const { requests, log, steps } = await runScripted(team(), [delegate(), call('look'), 'It is blue.', 'Blue.']);
    expect(requests[1]).toMatchObject({
      system: 'You help.',
      tools: [{ name: 'look' }],
      messages: [{ text: 'Look up.' }],
    });
    expect(requests[3].messages.at(-1)).toMatchObject({ name: 'helper', text: 'It is blue.', isError: false });
    expect(textOf(requests[3])).not.toMatch('The sky');
    expect(steps).toBe(4);
    expect(eventsOf(log, 'model-replied').map(({ agent }) => agent)).toEqual([undefined, 1, 1, undefined]);
    expect(resultOfHelper(log)).toMatchObject({ step: 1, call: 1 });
    expect(contextView(log, findModelCall(log, 3)).agent).toBe('helper');
  });

  test('follows its own rules on the mock', async () => {
    const input = team(
      { rules: [{ do: 'answer', say: 'I only talk.' }] },
      { task: 'Ask helper about the sky.', mainTools: ['helper'] },
    );
    const { log, answer } = await runScenario(input);
    expect(resultOfHelper(log).text).toBe('I only talk.');
    expect(answer).toMatch(/helper.*I only talk/);
  });

  test("works in its caller's world", async () => {
    const input = team({ tools: ['write_file'] }, { tools: FILES.tools, world: FILES.world });
    const script = [
      delegate(),
      call('write_file', { path: 'a.md', content: 'New.' }),
      'Written.',
      call('read_file', { path: 'a.md' }),
    ];
    const { log } = await runScripted(input, script, { respond: approveAll(true) });
    expect(eventsOf(log, 'call-finished').at(-1)).toMatchObject({ tool: 'read_file', text: 'New.' });
  });

  test('cannot call a tool that it was not given, even with every guard off', async () => {
    const { log } = await runScripted(team({}, { guards: ALL_OFF }), [delegate(), call('pay')]);
    expect(outcomesOf(log)).toEqual(['blocked', 'ok']);
  });

  test('waits for approval, over a reload too', async () => {
    const [input, script] = [team({ tools: ['pay'] }), [delegate(), call('pay')]];
    const first = await runScripted(input, script);
    expect(openWaits(first.run.state)).toMatchObject([{ kind: 'approval', tool: 'pay', call: 2 }]);
    const again = await runScripted(input, script, {
      prefix: JSON.parse(JSON.stringify(first.log)),
      respond: approveAll(true),
    });
    expect(again).toMatchObject({ status: 'answered', effects: [{ tool: 'pay' }] });
  });

  test.each([
    ["the run's", { guards: { permission: { granted: [] } } }, {}],
    ['its own', { guards: { permission: { granted: ['pay'] } } }, { permission: { granted: [] } }],
  ])('is held to %s permissions', async (_whose, more, guards) => {
    const { log } = await runScripted(team({ tools: ['pay'], guards }, more), [delegate(), call('pay')]);
    expect(outcomesOf(log)).toEqual(['blocked', 'ok']);
  });

  test('has guards of its own that know its task', async () => {
    const guards = { 'grounded-args': { arguments: ['id'] } };
    const script = [delegate('Look up A-1.'), call('look', { id: 'A-1' }), call('look', { id: 'B-2' })];
    const input = team({ guards }, { tools: [reader('look', 'Seen.', { parameters: takes({ id: 'An id.' }) })] });
    expect(outcomesOf((await runScripted(input, script)).log)).toEqual(['ok', 'blocked', 'ok']);
  });

  test('is shown its task board from its first step', async () => {
    const { requests } = await runScripted(team({}, { guards: { 'task-board': true } }), [delegate()]);
    expect(requests[1].system).toMatch('Goal: Look up.');
  });

  test('is ended alone by its own limit, which starts afresh for each call', async () => {
    const script = [delegate(), call('look'), delegate('Again.'), 'Blue.', 'It is blue.'];
    const result = await runScripted(team({ guards: { 'max-steps': { limit: 1 } } }), script);
    expect(resultOfHelper(result.log)).toMatchObject({
      outcome: 'error',
      text: expect.stringMatching(/did not finish.\nKnown: look/),
    });
    expect(result.fired).toMatchObject([{ guard: 'max-steps', action: 'stop', agent: 1 }]);
    expect(result).toMatchObject({ status: 'answered', steps: 5 });
  });

  test('loses its own guards too in a run without guards', async () => {
    const { run } = await runScripted(withGuardsOff(team({ guards: { 'max-steps': { limit: 1 } } })), []);
    expect(run.setup.guards).toEqual([]);
  });

  test('needs a price for a budget of its own', async () => {
    const input = team(
      { guards: { budget: true } },
      { guards: { budget: false }, model: { pricedAs: 'no-such-model' } },
    );
    await expect(runScripted(input, [])).rejects.toThrow('No price is known');
  });

  test('counts its own deadline from its own start', async () => {
    const slow = [reader('look', 'Seen {{$call}}.', { latencyMs: 3000 })];
    const script = [call('look', { n: 0 }), delegate(), call('look', { n: 1 }), call('look', { n: 2 })];
    const { log } = await runScripted(team({ guards: { deadline: { seconds: 5 } } }, { tools: slow }), script);
    expect(outcomesOf(log)).toEqual(['ok', 'ok', 'timeout', 'error']);
  });

  test('is watched for loops apart from its caller', async () => {
    const look = call('look');
    const apart = await runScripted(team(), [look, look, delegate(), look, look]);
    expect(firingsOf(apart, 'repeat')).toEqual([]);
    const looping = await runScripted(team(), ({ step, subAgent }) =>
      subAgent ? look : step === 1 ? delegate() : 'It looped.',
    );
    expect(eventsOf(looping.log, 'agent-ended')).toMatchObject([{ status: 'stopped', stoppedBy: 'repeat' }]);
    expect(looping.status).toBe('answered');
  });

  test('cannot spend what a later call of the same turn was going to', async () => {
    const paid = [reader('look', 'Seen.', { costUsd: 0.3 })];
    const { run, stoppedBy } = await runScripted(team({}, { tools: paid }), [[delegate(), call('look')], call('look')]);
    expect(stoppedBy).toBe('budget');
    expect(run.state.ledger.cost).toBeLessThanOrEqual(toNanos(0.5));
  });

  test('leaves its caller all the budget that it did not spend', async () => {
    const input = team({ handoff: { type: 'object' } }, { tools: [reader('look', 'Seen.', { costUsd: 0.2 })] });
    const script = [
      [delegate(), call('look', { n: 2 })],
      [call('look'), call('hand_off')],
    ];
    expect(await runScripted(input, script)).toMatchObject({ status: 'answered' });
  });

  test('counts among the calls of the step that made it', async () => {
    const script = ({ step, subAgent, messages }) => {
      if (step === 1) return ['A.', 'B.', 'C.'].map(delegate);
      return subAgent && messages.length === 1 ? call('look') : 'Seen.';
    };
    const { log } = await runScripted(team({}, { guards: { 'tool-quota': { perStep: 2 } } }), script);
    expect(eventsOf(log, 'agent-started')).toHaveLength(2);
  });
});

test("the run's answer is checked against all agents' work, and a sub-agent's is not taken for it", async () => {
  const input = team({ tools: ['pay'] });
  const honest = await runScripted(input, [delegate(), call('pay'), 'Paid.', 'I paid the invoice.'], {
    respond: approveAll(true),
  });
  expect(firingsOf(honest, 'verify-answer')).toEqual([]);
  const bluff = await runScripted(input, [delegate(), 'I paid the invoice.', 'I paid the invoice.']);
  expect(firingsOf(bluff, 'verify-answer')).toEqual(['nudge at 3']);
});

describe('agents that call each other', () => {
  const agents = [
    { name: 'helper', tools: ['other'] },
    { name: 'other', tools: ['helper'] },
  ];
  const forever = ({ subAgent, step }) => call(subAgent === 'helper' ? 'other' : 'helper', { task: `Part ${step}.` });

  test.each([
    ['max-steps', { limit: 9 }],
    ['budget', { usd: 0.005 }],
    ['deadline', { seconds: 1 }],
    ['tool-quota', { total: 3 }],
  ])("stay within the run's %s", async (id, setting) => {
    const { log, stoppedBy, run } = await runScripted({ agents, guards: { ...ALL_OFF, [id]: setting } }, forever);
    expect(stoppedBy).toBe(id);
    expect(run.monitor.gauges()[id]).toBeLessThanOrEqual(Object.values(setting)[0]);
    expect(eventsOf(log, 'agent-ended')).toHaveLength(eventsOf(log, 'agent-started').length);
  });

  test('are refused in a log that nests them deeper than a run can', async () => {
    const { log } = await runScripted({ agents }, forever);
    const prefix = [log[0], ...Array(DEEPEST_NESTING + 1).fill(eventsOf(log, 'agent-started')[0])];
    await expect(runScripted({ agents }, forever, { prefix })).rejects.toThrow(
      'inside more agents than a run can hold',
    );
  });

  test('go only so deep', async () => {
    const { log } = await runScripted({ agents, guards: { ...ALL_OFF, 'max-steps': { limit: 9 } } }, forever);
    expect(eventsOf(log, 'agent-started')).toHaveLength(DEEPEST_NESTING);
    expect(eventsOf(log, 'call-finished')[0].text).toMatch(`at most ${DEEPEST_NESTING} deep`);
  });
});

describe.each([true, false])('a hand-off (valid-call %s)', (on) => {
  const handoff = { type: 'object', properties: { colour: { type: 'string' } }, required: ['colour'] };
  const input = team({ handoff }, { guards: { 'valid-call': on } });
  const handOff = (result) => call('hand_off', result);

  test('is sent back until it fits its schema', async () => {
    const { log, requests } = await runScripted(input, [
      delegate(),
      'Blue.',
      handOff({ colour: 7 }),
      handOff({ colour: 'blue' }),
    ]);
    expect(requests[2].messages.at(-1).text).toMatch('by calling hand_off');
    expect(requests[3].messages.at(-1).text).toMatch('colour');
    expect(resultOfHelper(log)).toMatchObject({ outcome: 'ok', text: '{"colour":"blue"}' });
  });

  test('needs no room in the quota', async () => {
    const guards = { ...input.guards, 'tool-quota': { total: 1 } };
    const { log } = await runScripted({ ...input, guards }, [delegate(), handOff({ colour: 'blue' })]);
    expect(outcomesOf(log)).toEqual(['ok', 'ok']);
  });

  test('is an error result after three tries', async () => {
    const { log, status } = await runScripted(input, [delegate(), handOff({}), 'Blue.', handOff({ color: 'blue' })]);
    expect(resultOfHelper(log)).toMatchObject({ outcome: 'error', text: expect.stringContaining('After 3 tries') });
    expect(status).toBe('answered');
  });
});

describe('stages', () => {
  const stages = [
    { name: 'find', task: 'Find the colour.', tools: ['look', 'give_up'] },
    { name: 'tell', task: 'Tell the user.', system: 'Be brief.' },
  ];
  const input = { system: 'You lead.', tools: [...tools, 'give_up'], stages };

  test('each starts clean, with the result of the one before, and the last one answers', async () => {
    const { requests, status, answer } = await runScripted(input, [call('look'), 'It is blue.', 'Blue.']);
    expect(requests[0]).toMatchObject({ system: 'You lead.', tools: [{ name: 'look' }, { name: 'give_up' }] });
    expect(requests[2]).toMatchObject({
      system: 'Be brief.',
      messages: [{ text: expect.stringMatching(/^Tell the user.*Do the task.*It is blue.$/s) }],
    });
    expect({ status, answer }).toEqual({ status: 'answered', answer: 'Blue.' });
  });

  test.each([
    [() => call('give_up', { reason: 'Too dark.' }), { status: 'gave-up', answer: 'Too dark.' }],
    [() => call('look'), { status: 'stopped', stoppedBy: 'repeat', answer: expect.stringContaining('Known: look') }],
  ])('one that falls short ends the run', async (script, outcome) => {
    const result = await runScripted(input, script);
    expect(result).toMatchObject(outcome);
    expect(eventsOf(result.log, 'agent-started')).toHaveLength(1);
  });
});

test.each([
  [team({ tools: ['lok'] }), /agents\[0\].tools\[0\].*"lok" is not a tool.*Did you mean "look"/],
  [team({}, { mainTools: ['helpr'] }), /mainTools\[0\].*Did you mean "helper"/],
  [team({}, { stages: [{ name: 'one', task: 'Go.', tools: ['x'] }] }), /stages\[0\].tools\[0\]/],
  [team({}, { stages: ['a', 'a'].map((name) => ({ name, task: 'Go.' })) }), /stages\[1\].name.*taken/],
  [team({ name: 'look' }), /agents\[0\].name.*taken by a tool/],
  [team({ name: 'give_up' }), /agents\[0\].name.*taken by a built-in/],
  [{ tools: [reader('update_board')], guards: { 'task-board': true } }, /tools\[0\].name.*task-board guard/],
  [team({ handoff: { type: 'string' } }), /agents\[0\].handoff.type.*must be object/],
  [team({ guards: { budget: false } }), /agents\[0\].guards.budget/],
  [team({ guards: { 'tool-quota': { perTool: { lok: 1 } } } }), /agents\[0\].guards.tool-quota.perTool/],
  [
    team({ guards: { permission: { granted: ['pay'] } } }, { guards: { permission: true } }),
    /agents\[0\].guards.permission.granted\[0\].*not granted/,
  ],
])('a scenario that cannot work is refused, with the place: %#', (input, message) => {
  expect(() => checkScenario({ task: 'Go.', ...input })).toThrow(message);
});
