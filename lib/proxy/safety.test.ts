import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test, vi } from 'vitest';
import { MOST_REQUEST_BYTES } from './http';
import { HELLO, KEY, openProxy } from './testing/harness';
import { resultsIn } from './testing/upstream';
import { chooseUpstreams, pointedAt } from './upstreams';

const hello = () => ({ text: 'Hello.' });

async function statusWith(address, headers) {
  const [response] = await once(request(address, { headers }).end(), 'response');
  return response.resume().statusCode;
}

test('only a program on this machine that has the address gets through', async () => {
  const proxy = await openProxy(hello);
  const models = `${proxy.addresses.openai}/models`;
  const allowed = await fetch(models);
  expect([allowed.status, allowed.headers.get('access-control-allow-origin')]).toEqual([200, null]);
  for (const address of [models, proxy.page]) {
    expect(await statusWith(address, { origin: 'https://example.test' })).toBe(403);
    expect(await statusWith(address, { host: `example.test:${new URL(address).port}` })).toBe(403);
  }
  expect(await statusWith(models.replace(/[\da-f]{32}/, '0'.repeat(32)))).toBe(403);
  expect(proxy.upstream.otherRequests).toHaveLength(1);
});

test("the agent's token approves nothing, and a yes covers only the arguments that were shown", async () => {
  const proxy = await openProxy(() => ({ calls: [['refund', { id: 'A-1' }]] }), { guards: 'approval: true' });
  const ended = proxy
    .agent()
    .run()
    .catch(({ message }) => message);
  const asked = await proxy.nextWait();
  const [agentToken] = /[\da-f]{32}/.exec(proxy.addresses.openai);
  const withAgentToken = proxy.liveAddress('answer', 1).replace(/token=.*/, `token=${agentToken}`);
  expect((await fetch(withAgentToken, { method: 'POST' })).status).toBe(403);
  expect((await proxy.answer({ run: 1, wait: { ...asked.wait, arguments: { id: 'B-2' } } }, true)).status).toBe(409);
  await fetch(proxy.liveAddress('stop', 1), { method: 'POST' });
  expect(await ended).toContain('stopped by hand');
});

test('Stop ends a call that is under way', async () => {
  const proxy = await openProxy(() => new Promise(() => {}));
  const ended = proxy.post({});
  await vi.waitUntil(() => proxy.upstream.requests.length > 0);
  await fetch(proxy.liveAddress('stop', 1), { method: 'POST' });
  expect((await ended).status).toBe(400);
  expect(proxy.spending.ledger.held).toBeGreaterThan(0);
});

test.each([
  ['an unknown route', '{}', {}, '/embeddings', 404],
  ['a compressed body', '{}', { headers: { 'content-encoding': 'zstd' } }, undefined, 415],
  ['what is not JSON', '{"model": ', {}, undefined, 400],
  ['a history of the wrong shape', { messages: [{ role: 'wizard' }] }, {}, undefined, 400],
  ['endless nesting', `{"model":"gpt-4o","messages":${'['.repeat(9999)}${']'.repeat(9999)}}`, {}, undefined, 400],
  ['a background reply', { background: true }, {}, '/responses', 400],
  ['a body past the limit', ' '.repeat(MOST_REQUEST_BYTES + 1), {}, undefined, 413],
])('%s is refused, and nothing is sent', async (_what, body, init, route, status) => {
  const proxy = await openProxy(hello);
  const refused = await proxy.post(body, init, route);
  expect([refused.status, (await refused.json()).error.message]).toEqual([status, proxy.warnings[0]]);
  expect(proxy.upstream.requests).toEqual([]);
});

test('a redirect is neither followed nor passed on', async () => {
  const proxy = await openProxy(() => ({ raw: { status: 307, headers: { location: '/elsewhere' }, body: [] } }));
  expect((await proxy.post({})).status).toBe(502);
  expect(proxy.upstream.requests).toHaveLength(1);
});

test('the key reaches the upstream, and no event or error holds it', async () => {
  const proxy = await openProxy((sent) =>
    resultsIn(sent) === 0
      ? { calls: [['get_order', {}]] }
      : { raw: { status: 401, error: `Bad key: ${KEY.slice(0, 14)}***` } },
  );
  const error = await proxy
    .agent({ result: () => `API_KEY=${KEY}` })
    .run()
    .catch((thrown) => thrown);
  expect(proxy.upstream.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(error.status).toBe(401);
  expect(JSON.stringify([proxy.events, error.message])).not.toContain(KEY.slice(4, 14));
});

test('each API goes where it is told, else where the environment points, else to its maker', () => {
  const environment = { OPENAI_BASE_URL: 'http://one.test/v1/', ANTHROPIC_BASE_URL: 'http://two.test/claude' };
  expect(chooseUpstreams({}, {})).toEqual({
    openai: 'https://api.openai.com/v1',
    anthropic: 'https://api.anthropic.com/v1',
  });
  expect(chooseUpstreams({}, environment)).toEqual({
    openai: 'http://one.test/v1',
    anthropic: 'http://two.test/claude/v1',
  });
  expect(chooseUpstreams({ anthropic: 'http://three.test/v1' }, environment).anthropic).toBe('http://three.test/v1');
  expect(chooseUpstreams({ openai: 'http://three.test/v1' }, {}).anthropic).toBe('https://api.anthropic.com/v1');
  expect(() => chooseUpstreams({}, { ...environment, OPENAI_API_BASE: 'http://four.test' })).toThrow('differ');
  expect(() => chooseUpstreams({ openai: 'https://me:secret@one.test' }, {})).toThrow(
    '--upstream must hold no password',
  );
});

test("a command is pointed at the proxy under LangChain's names too, and past any HTTP proxy", () => {
  expect(pointedAt({ openai: 'A', anthropic: 'B' }, { OPENAI_API_BASE: 'old', NO_PROXY: 'intranet' })).toMatchObject({
    OPENAI_BASE_URL: 'A',
    OPENAI_API_BASE: 'A',
    ANTHROPIC_BASE_URL: 'B',
    NO_PROXY: 'intranet,127.0.0.1',
  });
});

test("Stop while the agent runs a tool refuses its next call, and leaves its twin's alone", async () => {
  const proxy = await openProxy((sent) => (resultsIn(sent) === 0 ? { calls: [['get_order', {}]] } : hello()));
  async function nextRequest() {
    const [{ message }] = (await (await proxy.post({})).json()).choices;
    const result = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Here.' };
    return { messages: [...HELLO, message, result, { role: 'user', content: 'Reminder: keep going.' }] };
  }
  const [stopped, twin] = [await nextRequest(), await nextRequest()];
  await fetch(proxy.liveAddress('stop', 1), { method: 'POST' });
  for (const [sent, status] of [
    [stopped, 400],
    [stopped, 400],
    [twin, 200],
  ])
    expect((await proxy.post(sent)).status).toBe(status);
});

test('a key in the history that a run starts with is hidden too', async () => {
  const proxy = await openProxy(hello);
  const messages = [{ role: 'user', content: `Use ${KEY}.` }, { role: 'assistant', content: 'I will.' }, ...HELLO];
  await proxy.openai.chat.completions.create({ model: 'gpt-4o', messages });
  expect(JSON.stringify(proxy.events)).toContain('Use [key].');
  expect(JSON.stringify(proxy.events)).not.toContain(KEY);
});
