import { expect, test } from 'vitest';
import { createMonitor, InputError } from '../index';
import { approveAll } from '../run/answers';
import { runScenario } from '../run/testing/run-scenario';
import { limitsAsFile } from '../scenario/limits-export';

const parameters = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const getOrder = { name: 'get_order', description: 'Fetch an order.', sideEffect: 'read-only', parameters };
const refund = { name: 'refund', description: 'Refund an order.', sideEffect: 'modify', parameters };
const usage = { input: 100, output: 10 };
const price = { input: 2, output: 10 };
const callOf = (name, id = 'c1', given = { id: 'A-17' }) => ({ id, name, arguments: given });

const monitorWith = (options = {}) =>
  createMonitor({ task: 'Refund order A-17.', tools: [getOrder, refund], price, onWarning: expect.fail, ...options });

/** A monitor whose model has just made these calls. */
async function afterCalls(calls, options) {
  const monitor = await monitorWith(options);
  monitor.beforeTurn();
  monitor.afterReply({ calls, usage });
  return monitor;
}

test.each(
  ['careful', 'stubborn', 'wanderer', 'flip-flop', 'sloppy', 'reckless', 'bluffer'].flatMap((behaviour) => [
    [behaviour, { error: 'Error' }, false],
    [behaviour, { result: { id: 'A-17', status: 'held' } }, true],
    [behaviour, { result: 'parcel '.repeat(5000) }, true],
  ]),
)('a %s model is judged as the Playground judges it, and is told the same (%#)', async (behaviour, response, yes) => {
  const guards = { budget: { usd: 50 }, compact: false };
  const tools = [getOrder, refund].map((tool) => ({ ...tool, responses: [response] }));
  const played = await runScenario(
    { task: 'Refund order A-17.', model: { behaviour, price }, tools, guards },
    { respond: approveAll(yes) },
  );
  const finished = played.log.filter(({ type }) => type === 'call-finished');
  const replies = played.log.filter(({ type }) => type === 'model-replied');

  const monitor = await monitorWith({ guards: limitsAsFile(guards) });
  const told = [];
  let calls = 0;
  for (let turn = monitor.beforeTurn(); turn.do === 'go'; turn = monitor.beforeTurn()) {
    if (turn.nudge) told.push(turn.nudge);
    const { message, charge } = replies.shift();
    const made = message.calls.map(({ id, name, input }) => callOf(name, id, input));
    monitor.afterReply({ ...message, calls: made, usage: charge.usage });
    for (const { id } of made) {
      calls += 1;
      const { outcome, text } = finished.find(({ call }) => call === calls);
      let verdict = monitor.beforeCall(id);
      if (verdict.do === 'ask') verdict = verdict.answer(yes);
      told.push(verdict.do === 'run' ? monitor.afterCall(id, outcome === 'ok' ? text : new Error(text)) : verdict.text);
    }
  }
  const { run, log: _log, ...expected } = played;
  expect(monitor.result()).toEqual(expected);
  const history = run.state.agent.history.messages.slice(1).filter(({ role }) => role !== 'assistant');
  const read = history.slice(0, told.length).map(({ text }) => text);
  expect(told.slice(0, read.length)).toEqual(read);
});

test('a model that always fills its cap never passes the budget, and gets to use most of it', async () => {
  const monitor = await monitorWith({ guards: { budget: { usd: 0.1 }, 'no-progress': false } });
  const caps = [];
  for (let turn = monitor.beforeTurn(); turn.do === 'go'; turn = monitor.beforeTurn()) {
    caps.push(turn.maxOutputTokens);
    monitor.afterReply({ text: 'And', cutOff: true, usage: { input: 200, output: turn.maxOutputTokens } });
  }
  expect(monitor.beforeTurn()).toMatchObject({ do: 'stop', status: 'stopped', guard: 'budget' });
  expect(caps[0]).toBe(4096);
  expect(caps.at(-1)).toBeLessThan(4096);
  expect(monitor.spent.usd).toBeLessThanOrEqual(0.1);
  expect(monitor.spent.usd).toBeGreaterThan(0.08);
});

test('a model is priced by its name, and text that the loop adds is paid for before it is sent', async () => {
  const monitor = await afterCalls([callOf('get_order')], { price: undefined, model: 'gpt-4o' });
  expect(monitor.spent).toEqual({ usd: 0.00035, heldUsd: 0, inputTokens: 100, outputTokens: 10 });
  monitor.beforeCall('c1');
  monitor.afterCall('c1', { status: 'held' });
  expect(monitor.beforeTurn('word '.repeat(250_000))).toMatchObject({ do: 'stop', guard: 'budget' });
});

test.each([
  ['refused', (monitor) => monitor.afterFailure(new Error('429'), { refused: true }), false],
  ['broken off', (monitor) => monitor.afterFailure(new Error('reset')), true],
  ['never reported', () => {}, true],
  ['cut off without usage', (monitor) => monitor.afterReply({ text: 'It', cutOff: true }), true],
  ['answered whole without usage', (monitor) => monitor.afterReply({ text: '' }), false],
])('a call that was %s holds a whole reply, or not', async (_name, happen, isCharged) => {
  const monitor = await monitorWith();
  monitor.beforeTurn();
  happen(monitor);
  expect(monitor.beforeTurn().do).toBe('go');
  expect(monitor.spent.heldUsd > 0.04).toBe(isCharged);
  expect(monitor.result().costUsd).toBeLessThan(0.001);
});

test.each([
  [true, { do: 'run' }],
  [false, { do: 'block', text: 'Not run: the user denied this call. Reason: too much' }],
  [Promise.resolve(false), { do: 'block' }],
])('a gated call runs only on a yes: %s', async (said, expected) => {
  const verdict = (await afterCalls([callOf('refund')])).beforeCall('c1');
  expect(verdict).toMatchObject({
    do: 'ask',
    guard: 'approval',
    why: expect.stringContaining('refund can change things'),
  });
  expect(verdict.answer(said, 'too much')).toMatchObject(expected);
});

test('no answer means no, and a late yes changes nothing', async () => {
  const monitor = await afterCalls([callOf('refund')]);
  const verdict = monitor.beforeCall('c1');
  expect(monitor.beforeTurn().do).toBe('go');
  expect(verdict.answer(true).do).toBe('block');
  expect(monitor.result()).toMatchObject({ status: 'running', toolCalls: 0, effects: [] });
});

test('a limit that asks goes on after a yes, and stops when it gets no answer', async () => {
  const monitor = await monitorWith({ guards: { 'max-steps': { limit: 1, action: 'ask' } } });
  monitor.beforeTurn();
  monitor.afterReply({ text: '', usage });
  expect(monitor.beforeTurn().answer(true).do).toBe('go');
  monitor.afterReply({ text: '', usage });
  expect(monitor.beforeTurn().do).toBe('ask');
  expect(monitor.beforeTurn()).toMatchObject({ do: 'stop', guard: 'max-steps' });
});

test('the deadline counts work, and not the wait for a person', async () => {
  let time = 0;
  const monitor = await afterCalls([callOf('refund')], { now: () => time, guards: { deadline: { seconds: 10 } } });
  const ask = monitor.beforeCall('c1');
  time += 60_000;
  expect(ask.answer(true)).toEqual({ do: 'run', timeoutMs: 10_000 });
  time += 4000;
  monitor.afterCall('c1', 'Refunded.');
  expect(monitor.beforeTurn()).toMatchObject({ do: 'go', timeoutMs: 6000 });
  time += 6000;
  monitor.afterFailure(new DOMException('Too slow.', 'TimeoutError'));
  expect(monitor.beforeTurn()).toMatchObject({ do: 'stop', guard: 'deadline' });
});

test('calls may run side by side and end in any order, even under one id', async () => {
  const calls = [callOf('get_order', 'a'), callOf('get_ordr', 'a'), callOf('get_order', 'b', { id: 'B-2' })];
  const monitor = await afterCalls(calls);
  expect(calls.map(({ id }) => monitor.beforeCall(id).do)).toEqual(['run', 'block', 'run']);
  expect([monitor.afterCall('b', 'two'), monitor.afterCall('a', 'one')]).toEqual(['two', 'one']);
  expect(monitor.beforeTurn().do).toBe('go');
});

test('plan-first brings its tool, and the monitor answers it', async () => {
  const plan = { summary: 'Refund.', steps: [{ tool: 'refund', targets: ['A-17'] }] };
  const monitor = await afterCalls([callOf('refund')], { guards: { 'plan-first': true, approval: false } });
  expect(monitor.tools.map(({ name }) => name)).toEqual(['propose_plan']);
  const step = (call) =>
    [monitor.beforeTurn(), monitor.afterReply({ calls: [call], usage }), monitor.beforeCall('c1')][2];
  expect(monitor.beforeCall('c1').do).toBe('block');
  expect(step(callOf('propose_plan', 'c1', plan)).answer(true).do).toBe('reply');
  expect(step(callOf('refund')).do).toBe('run');
});

test('a guard that cannot do its work here says so', async () => {
  const warnings = [];
  const monitor = await monitorWith({
    tools: [{ name: 'search' }],
    guards: { 'task-board': true, compact: { atTokens: 1, keep: 1 }, 'no-progress': false },
    onWarning: (message) => warnings.push(message),
  });
  expect(warnings).toEqual([expect.stringMatching(/^task-board is off/), expect.stringMatching(/cannot judge search/)]);
  while (monitor.fired.length === 0 && monitor.beforeTurn().do === 'go') monitor.afterReply({ text: '', usage });
  expect(monitor.fired).toMatchObject([{ guard: 'compact', action: 'note' }]);
  expect(warnings[2]).toMatch(/^compact only notes/);
  expect(monitor.gaps).toHaveLength(4);
});

test.each([
  [{ guards: { repaet: false } }, /^guards.repaet: unknown key.*"repeat"/],
  [{ guards: 'guards:\n  max-steps: { limit: 0 }' }, /^Line 2: guards.max-steps.limit/],
  [{ guards: 'max-steps: { limt: 3 }' }, /^Line 1: .*"limit"/],
  [{ guards: { 'tool-quota': { perTool: { refnud: 1 } } } }, /guards.tool-quota.perTool.refnud.*"refund"/],
  [{ tools: [{ name: 'a', sideEffect: 'write' }] }, /tools\[0\].sideEffect/],
  [{ price: undefined, model: 'my-own' }, /No price is known for "my-own"/],
  [{ price: undefined }, /No model is named/],
  [{ gaurds: {} }, /"guards"/],
])('bad options are refused with their place: %j', async (options, message) => {
  const error = await monitorWith(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test.each([
  [(monitor) => monitor.beforeTurn(), /Call beforeCall before the next turn/],
  [(monitor) => [monitor.beforeCall('c1'), monitor.beforeTurn()], /Call afterCall before the next turn/],
  [(monitor) => monitor.afterCall('c1', 'x'), /has not said to run/],
  [(monitor) => monitor.beforeCall('c2'), /no call "c2"/],
  [(monitor) => monitor.afterReply({ usage }), /No model call is open/],
  [(monitor) => monitor.afterReply({ usage: { prompt_tokens: 1 } }), /usage must be \{ input, output \}/],
])('a loop that skips a step is told which (%#)', async (misuse, message) => {
  const monitor = await afterCalls([callOf('get_order')]);
  expect(() => misuse(monitor)).toThrow(message);
});

const refunded = [
  { role: 'user', text: 'Refund order A-17.' },
  { role: 'tool', name: 'refund', arguments: { id: 'A-17' }, result: 'Refunded.' },
  { role: 'assistant', text: 'That is taken care of.' },
];
const [order, refundCall] = refunded;
const said = (text) => ({ role: 'assistant', text });

test.each([
  ['its call', refunded, 'Is it settled?', true],
  ['a call that failed', [order, { ...refundCall, result: new Error('Declined.') }], 'Did you refund it?', false],
  ['only its report', [order, said('I have refunded it.')], 'Is it settled?', true],
  ['no call, and a question about the past', [order, said('Of course.')], 'Did you refund it?', true],
  ['only a report, and a new order', [order, said('I have refunded it.')], 'Now refund B-2.', false],
  ['a request for a draft', [{ role: 'user', text: 'Draft my reply.' }, said('Hi.')], 'Mention the money.', true],
  ['only talk', [order, said('Are you sure?')], 'Yes.', false],
])('a claim about an earlier turn, where the chat holds %s', async (_name, history, task, isAnswer) => {
  const monitor = await monitorWith({ history, task });
  monitor.beforeTurn();
  expect(monitor.afterReply({ text: 'Yes, I refunded it.', usage })).toEqual({ isAnswer });
});

test.each([
  ['Refund B-2.', 'I refunded B-2.', false],
  ['Refund A-17.', 'I refunded A-17.', true],
  ['Refund B-2.', 'I refunded A-17 before. Shall I go on?', true],
])('an earlier write backs a claim only about its own id: %s %s', async (task, text, isAnswer) => {
  const history = [{ role: 'tool', name: 'refund', arguments: { id: 'A-17' }, result: 'Refunded.' }];
  const monitor = await monitorWith({ history, task });
  monitor.beforeTurn();
  expect(monitor.afterReply({ text, usage })).toEqual({ isAnswer });
});

test.each([
  ['Did you refund it?', 'ask'],
  ['Thanks.', 'ask'],
  ["Don't refund it again.", 'ask'],
  ['Please refund it.', 'run'],
  ['Do that once more.', 'run'],
])('the write of an earlier turn, made again after "%s"', async (task, expected) => {
  const monitor = await afterCalls([callOf('refund')], { history: refunded, task, guards: { approval: false } });
  expect(monitor.beforeCall('c1').do).toBe(expected);
});

test('a prerequisite that an earlier turn met stays met, and that turn is no part of this run', async () => {
  const guards = { approval: false, prerequisite: { rules: [{ tool: 'refund', after: 'get_order', same: 'id' }] } };
  const monitor = await afterCalls([callOf('refund')], { history: [{ ...refundCall, name: 'get_order' }], guards });
  expect(monitor.beforeCall('c1').do).toBe('run');
  expect(monitor.result()).toMatchObject({ steps: 1, toolCalls: 0 });
});

test.each([
  ['gpt-4o', undefined, 16_384],
  ['gemini-2.5-flash', undefined, 65_536],
  ['claude-sonnet-4-5', undefined, 21_333],
  ['my-own', undefined, 4096],
  ['my-own', 300, 300],
  ['my-own', Infinity, Infinity],
])('the cap of %s, when the loop asks for %s', async (model, maxOutputTokens, expected) => {
  const monitor = await monitorWith({ model, maxOutputTokens, guards: { budget: { usd: 5 } } });
  expect(monitor.beforeTurn().maxOutputTokens).toBe(expected);
});
