import { describe, expect, test, vi } from 'vitest';
import { EVERY_WAY, HELLO, openProxy } from './testing/harness';
import { resultsIn, speak } from './testing/upstream';

const LOOK_UP = { calls: [['get_order', { id: 'A-1' }]] };
const REFUND = { text: 'I will refund it.', calls: [['refund', { id: 'A-1' }]] };
const once = (said) => (request) => (resultsIn(request) === 0 ? said : { text: 'All done.' });
const APPROVAL = 'guards: { approval: true }\ntools: { get_order: read-only, refund: destructive }';

describe.each(EVERY_WAY)('$api, streamed: $stream', (way) => {
  test('a healthy run passes as one run, and is charged its bills', async () => {
    const proxy = await openProxy(once({ calls: [...LOOK_UP.calls, ['get_order', { id: 'B-2' }]] }));
    expect(await proxy.agent({ ...way, result: (count) => `Result ${count}` }).run()).toBe('All done.');
    expect(proxy.eventsOf('call-finished')).toMatchObject([
      { run: 1, arguments: { id: 'A-1' }, text: 'Result 1' },
      { run: 1, arguments: { id: 'B-2' }, text: 'Result 2' },
    ]);
    expect(proxy.eventsOf('run-ended')).toMatchObject([{ run: 1, status: 'answered', answer: 'All done.' }]);
    const cost = way.api === 'messages' ? 400_000 : 900_000;
    expect(proxy.spending.ledger).toMatchObject({ input: 200, output: 40, cost, held: 0 });
  });

  test('a loop is stopped, stays stopped, and goes on after a new message from the user', async () => {
    const proxy = await openProxy(({ body }) => (JSON.stringify(body).includes('Give up') ? { text: 'OK.' } : LOOK_UP));
    const agent = proxy.agent(way);
    const stop = { status: 400, message: expect.stringContaining('same get_order call') };
    await expect(agent.run()).rejects.toMatchObject(stop);
    await expect(agent.run()).rejects.toMatchObject(stop);
    expect(proxy.upstream.requests).toHaveLength(5);
    expect(proxy.events.flatMap(({ fired = [] }) => fired.map(({ action }) => action))).toEqual(['note', 'stop']);
    agent.history.push({ role: 'user', content: 'Give up.' });
    expect(await agent.run()).toBe('OK.');
  });

  test('a call that breaks the allow list never reaches the agent', async () => {
    const guards = 'allow-list: { rules: [{ tool: refund, argument: id, allow: ["B-*"] }] }';
    const agent = (await openProxy(once(REFUND), { guards })).agent(way);
    await expect(agent.run()).rejects.toThrow('is out of bounds');
    expect(agent.ran).toEqual([]);
  });

  test.each([true, false])('a held call waits for its answer: %s', async (approved) => {
    const proxy = await openProxy(once(REFUND), { guards: APPROVAL });
    const agent = proxy.agent(way);
    const ended = agent.run().catch(({ message }) => message);
    const asked = await proxy.nextWait();
    expect(agent.ran).toEqual([]);
    expect((await proxy.answer(asked, approved)).status).toBe(204);
    expect(await ended).toContain(approved ? 'All done.' : 'The call of refund was not approved.');
    expect(agent.ran).toEqual(approved ? ['refund'] : []);
    expect((await proxy.answer(asked, true)).status).toBe(409);
  });
});

test('text streams through while the call behind it is held, and a hang-up then stops the run', async () => {
  const proxy = await openProxy(() => REFUND, { guards: APPROVAL });
  const reader = (await proxy.post({ stream: true })).body.pipeThrough(new TextDecoderStream()).getReader();
  let seen = '';
  while (!seen.includes(': waiting')) seen += (await reader.read()).value;
  expect(seen).toContain('refund ');
  expect(seen).not.toContain('tool_calls');
  await reader.cancel();
  await vi.waitFor(() => expect(proxy.eventsOf('run-ended')).toMatchObject([{ status: 'cancelled' }]));
});

test.each(['refund', 'not_offered', 'ask_user'])('with approval on, the unlisted tool %s asks', async (name) => {
  const guards = 'approval: true\ntools: { get_order: read-only }';
  const proxy = await openProxy(once({ calls: [...LOOK_UP.calls, [name, {}]] }), { guards, askMs: 20 });
  await expect(proxy.agent().run()).rejects.toThrow(`${name} was not approved. Nobody answered in time.`);
});

test('a shell call of Responses is held like a function', async () => {
  const item = { type: 'local_shell_call', id: 'ls_1', call_id: 'c1', action: { command: ['rm', '-r', '.'] } };
  const proxy = await openProxy(() => ({ raw: { body: { output: [item] } } }), { guards: APPROVAL, askMs: 20 });
  expect((await proxy.post({ input: 'Tidy up.' }, {}, '/responses')).status).toBe(400);
  expect((await proxy.nextWait()).wait).toMatchObject({ tool: 'local_shell', arguments: item.action });
});

test('arguments that a client might mend do not slip past the allow list', async () => {
  const guards = 'allow-list: { rules: [{ tool: refund, argument: id, allow: ["B-*"] }] }';
  const raw = { calls: [{ name: 'refund', arguments: '{"id": "A-1' }], finish: 'length' };
  const proxy = await openProxy(() => ({ raw }), { guards });
  const sent = await (await proxy.post({ stream: true })).text();
  expect(sent).toContain('cannot be checked');
  expect(sent).not.toContain('A-1');
});

test('agents with identical openings are separate runs, even side by side', async () => {
  const proxy = await openProxy((request) => (resultsIn(request) < 2 ? LOOK_UP : { text: 'Done.' }));
  await Promise.all([1, 2, 3, 4].map(() => proxy.agent().run()));
  expect(proxy.eventsOf('run-ended').map(({ status, step }) => [status, step])).toEqual(Array(4).fill(['answered', 3]));
});

test('a loop is followed through a history that the client keeps rewriting', async () => {
  const proxy = await openProxy(() => LOOK_UP);
  const agent = proxy.agent({
    result(count) {
      agent.history.splice(0, agent.history.length - 1, { role: 'user', content: `Summary ${count}` });
      return 'Not found.';
    },
  });
  await expect(agent.run()).rejects.toThrow('Stopped at step 5');
});

test('a loop is followed through previous_response_id, and unseen stored history is refused', async () => {
  const proxy = await openProxy(() => LOOK_UP);
  const create = (request) => proxy.openai.responses.create({ model: 'gpt-4o', ...request });
  async function loop({ id, output: [{ call_id }] }) {
    const input = [{ type: 'function_call_output', call_id, output: 'Not found.' }];
    return loop(await create({ previous_response_id: id, input }));
  }
  await expect(loop(await create({ input: 'Find it.' }))).rejects.toThrow('Stopped at step 5');
  await expect(create({ previous_response_id: 'resp_other', input: 'Hi.' })).rejects.toThrow('has not seen');
});

test('after a hand-off to another model with other tools, the run goes on at the new price', async () => {
  const proxy = await openProxy(once(LOOK_UP));
  const first = await (await proxy.post({})).json();
  const { message } = first.choices[0];
  const messages = [...HELLO, message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Here.' }];
  await proxy.post({ model: 'gpt-4o-mini', messages, tools: [{ type: 'function', function: { name: 'email' } }] });
  expect(proxy.eventsOf('model-replied').map(({ run, charge }) => [run, charge.cost])).toEqual([
    [1, 450_000],
    [1, 27_000],
  ]);
});

test('a chat stays one run, and its steps add up', async () => {
  const agent = (await openProxy(() => ({ text: 'Yes.' }), { guards: 'max-steps: { limit: 2 }' })).agent();
  for (const content of ['And then?', 'And after that?']) {
    await agent.run();
    agent.history.push({ role: 'user', content });
  }
  await expect(agent.run()).rejects.toThrow('the limit is 2');
});

test('the deadline cuts a call short', async () => {
  const raw = (request) => ({ raw: { body: speak({ text: 'Slow.' }, request).slice(0, 2), ending: 'stall' } });
  const proxy = await openProxy(raw, { guards: 'deadline: { seconds: 0.1 }' });
  await expect(proxy.agent({ stream: true }).run()).rejects.toThrow('time ran out');
});

test('it says which guards cannot act, and warns of a rule for a tool that is not there', async () => {
  const guards = '{ budget: false, compact: true, allow-list: { rules: [{ tool: refnud, argument: id, max: 1 }] } }';
  const proxy = await openProxy(() => ({ text: 'Hi.' }), { guards });
  expect(proxy.gaps.join('\n')).toMatch(/compact: only noted.*allow-list: a block stops the run.*budget: always on/s);
  expect(proxy.spending.budget).toBe(5e9);
  await proxy.agent().run();
  expect(proxy.warnings).toEqual([expect.stringContaining('no tool named "refnud"')]);
});

test.each([
  ['allow-list: { rules: [{ tool: refnud, argument: id, max: 1 }] }', 'a rule names "refnud"'],
  ['allow-list: { rules: [{ tool: refund, argument: order, max: 1 }] }', 'no argument named "order"'],
  ['tool-quota: { perTool: { refnd: 0 } }', 'a rule names "refnd"'],
  ['prerequisite: { rules: [{ tool: Refund, after: get_order }] }', 'a rule names "Refund"'],
])('a misspelled rule lets no call through: %s', async (guards, message) => {
  const agent = (await openProxy(once(REFUND), { guards })).agent();
  await expect(agent.run()).rejects.toThrow(message);
  expect(agent.ran).toEqual([]);
});

test.each([
  'allow-list: { rules: [{ tool: send_email, argument: to, allow: [me] }] }',
  'allow-list: { rules: [{ tool: refunds, argument: id, max: 1 }] }\ntools: { refunds: read-only }',
  'allow-list: { action: note, rules: [{ tool: refnud, argument: id, max: 1 }] }',
])("a rule for another agent's tool, or one that only notes, stops nothing: %s", async (guards) => {
  expect(await (await openProxy(once(REFUND), { guards })).agent().run()).toBe('All done.');
});

test('it says so when levels are given and approval is left out', async () => {
  const gapsOf = async (guards) => (await openProxy(() => REFUND, { guards })).gaps.join('\n');
  expect(await gapsOf('tools: { get_order: read-only, refund: destructive }')).toMatch(/^refund: nobody is asked/m);
  expect(await gapsOf(APPROVAL)).not.toContain('nobody is asked');
});

test('the calls of a custom tool in Chat are judged, and read back in the history', async () => {
  const call = { id: 'c1', type: 'custom', custom: { name: 'sql', input: 'select 1' } };
  const message = { role: 'assistant', content: null, tool_calls: [call] };
  const proxy = await openProxy(() => ({ raw: { body: { choices: [{ message }] } } }));
  await proxy.post({});
  await proxy.post({ messages: [...HELLO, message, { role: 'tool', tool_call_id: 'c1', content: 'One.' }] });
  expect(proxy.eventsOf('call-finished')).toMatchObject([
    { tool: 'sql', arguments: { input: 'select 1' }, text: 'One.' },
  ]);
});
