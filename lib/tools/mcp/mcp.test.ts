import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MEGABYTE } from '../../core/limits';
import { listMcpOffers } from './offers';
import { createMcpServers } from './servers';
import { serveMcp } from './testing/serve';
import { ORDER_TOOLS, SILENT_REFUND, text } from './testing/server';

const KEY = 'mcp-Zq7wT4pLx9Rb1Jd5';
const TOO_LARGE = /^The result is larger than the limit of 10 MB/;
const NEVER = new AbortController().signal;
const accessWith = (more?) => () => ({ fetch, now: () => 0, ...more });
const list = (url, access?, taken = []) => listMcpOffers(url, accessWith(access), taken, NEVER);

function caller(server, access?) {
  const servers = createMcpServers(accessWith(access));
  onTestFinished(servers.close);
  return Object.assign((name) => servers.call(server.url, name, { id: 'A-1' }, NEVER), { close: servers.close });
}

const answering = (answer, options?) => serveMcp({ tools: { it: { answer } }, ...options });

describe.each([{ generation: 'new' }, { generation: 'old' }, { generation: 'old', json: true }])('%j', (kind) => {
  test('lists its tools as destructive, whatever they suggest', async () => {
    const server = await serveMcp(kind);
    expect(await list(server.url)).toMatchObject([
      {
        tool: {
          name: 'get_order',
          sideEffect: 'destructive',
          parameters: { required: ['id'] },
          mcp: { url: server.url },
        },
        suggested: { sideEffect: 'read-only' },
        problem: undefined,
      },
      { tool: { name: 'refund', sideEffect: 'destructive' }, suggested: { sideEffect: 'destructive' } },
    ]);
    expect(server.calls).toEqual([]);
  });

  test('gets each call once', async () => {
    const server = await serveMcp(kind);
    expect(await caller(server)('refund')).toEqual({ outcome: 'ok', text: 'Refunded A-1.' });
    expect(server.calls).toEqual([{ name: 'refund', id: 'A-1' }]);
  });

  test('that goes away in mid-call leaves the outcome unknown', async () => {
    const server = await serveMcp({ ...kind, tools: SILENT_REFUND });
    const reply = caller(server)('refund');
    await vi.waitUntil(() => server.calls.length);
    server.dropConnections();
    expect(await reply).toMatchObject({ outcome: 'unknown', text: expect.stringContaining('may or may not') });
    expect(server.calls).toHaveLength(1);
  });

  test('can send a result that is just at the limit', async () => {
    const server = await answering(() => text('x'.repeat(10 * MEGABYTE)), kind);
    expect((await caller(server)('it')).text).toHaveLength(10 * MEGABYTE);
  });

  test('is cut off in a reply that is far past the limit', async () => {
    const server = await answering(() => text('x'.repeat(31 * MEGABYTE)), kind);
    expect((await caller(server)('it')).text).toMatch(TOO_LARGE);
  });
});

test('a result that is just past the limit is refused', async () => {
  const server = await answering(() => text('x'.repeat(10 * MEGABYTE + 1)));
  expect((await caller(server)('it')).text).toMatch(TOO_LARGE);
});

test('a session lasts for the run, is ended with it, and is made again when it is lost', async () => {
  const server = await serveMcp({ generation: 'old' });
  const call = caller(server);
  await Promise.all([call('get_order'), call('get_order')]);
  expect(server.sessions.size).toBe(1);
  server.sessions.clear();
  const replies = await Promise.all([call('refund'), call('get_order'), call('get_order')]);
  expect(replies.map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'ok']);
  expect([server.calls.length, server.sessions.size]).toEqual([5, 1]);
  call.close();
  await vi.waitUntil(() => server.sessions.size === 0);
});

test.each([
  [404, 'Session not found', 1, 'ok'],
  [400, 'Bad Request: No valid session ID provided', 1, 'ok'],
  [400, 'Bad Request: too large', 1, 'error'],
  [500, 'The session store is down', 1, 'unknown'],
  [404, 'Session not found', Infinity, 'blocked'],
])('after HTTP %i, "%s", %d times, a call is %s', async (status, message, times, outcome) => {
  let refusals = 0;
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } });
  const intercept = (_, response) =>
    refusals-- > 0 && response.writeHead(status, { 'content-type': 'application/json' }).end(body);
  const server = await serveMcp({ generation: 'old', intercept });
  const call = caller(server);
  await call('get_order');
  refusals = times;
  expect((await call('refund')).outcome).toBe(outcome);
  expect(server.calls).toHaveLength(outcome === 'ok' ? 2 : 1);
});

test.each([
  [['Line one.\n"Two."'], { result: 'Line one.\n"Two."' }],
  [['Paid.'], { content: 'Paid.' }],
  [['2.0'], { result: 2 }],
  [['{"b": "\\u00e9", "a": 1}'], { a: 1, b: 'é' }],
  [['[1, 2]'], { result: [1, 2] }],
  [['a', '7', '{\n  "id": 1\n}'], { result: ['a', null, ['7'], { id: 1 }] }],
])('the text %j is not repeated from %j', async (texts, structuredContent) => {
  const content = texts.flatMap((each) => text(each).content);
  const server = await answering(() => ({ content, structuredContent }));
  expect((await caller(server)('it')).text).toBe(texts.join('\n'));
});

test('outside a browser, a call is not sent again when its connection closes before any reply', async () => {
  let received = 0;
  const server = await serveMcp({
    intercept: ({ headers, socket }) => headers['mcp-name'] && ++received && socket.destroy(),
  });
  expect((await caller(server)('refund')).outcome).toBe('unknown');
  expect(received).toBe(1);
});

test('names are made valid and kept apart', async () => {
  const names = ['orders/get', 'orders get', '查询', 'refund', 'x'.repeat(120)];
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const server = await serveMcp({ tools: Object.fromEntries(names.map((name) => [name, ORDER_TOOLS.refund])) });
  const offers = await list(server.url, {}, ['refund']);
  expect(offers.map(({ tool }) => tool.name)).toEqual([
    'orders_get',
    'orders_get_2',
    'tool',
    'refund_2',
    'x'.repeat(60),
  ]);
  expect(offers.map(({ tool }) => tool.mcp.tool)).toEqual(names);
  expect((await caller(server)('查询')).outcome).toBe('ok');
});

test.each([
  [{ content: [{ type: 'image', mimeType: 'image/png', data: 'AAAAAA==' }] }, /^\[An image \(image\/png, 4 bytes\)/],
  [{ content: [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }] }, /^\[Audio \(audio\/wav, 3 bytes\)/],
  [{ content: [{ type: 'resource_link', name: 'Bill', uri: 'file:///a' }] }, /^\[A link to Bill: file:\/\/\/a]$/],
  [{ content: [{ type: 'resource', resource: { uri: 'file:///a', text: 'Paid.' } }] }, /file:\/\/\/a]\nPaid\.$/],
  [{ content: [{ type: 'resource', resource: { uri: 'file:///a', blob: 'AAAA' } }] }, /file:\/\/\/a \(.*3 bytes\)/],
  [{ ...text('Found.'), structuredContent: { paid: true } }, /^Found\.\n\{"paid":true}$/],
  [{ ...text('Found.'), structuredContent: { result: 'Found.', id: 7 } }, /^Found\.\n\{.*"id":7}$/],
  [{ ...text('7'), structuredContent: { days: 7 } }, /^7\n\{"days":7}$/],
  [{ content: [], structuredContent: { result: [] } }, /^\{"result":\[]}$/],
  [{ ...text('{ "paid": true }'), structuredContent: { paid: true } }, /^\{ "paid": true }$/],
])('the result %j is told in words', async (result, told) => {
  expect((await caller(await answering(() => result))('it')).text).toMatch(told);
});

test("a tool's error, and a tool that is not there, are errors", async () => {
  const call = caller(await answering(() => ({ ...text('No such order.'), isError: true })));
  expect(await call('it')).toEqual({ outcome: 'error', text: 'No such order.' });
  expect(await call('other')).toMatchObject({ outcome: 'error', text: expect.stringContaining('other') });
});

describe('a key', () => {
  test('is sent, and is hidden when the server repeats it', async () => {
    const tools = { it: { description: `Uses ${KEY}.`, answer: () => text(`You sent ${KEY}.`) } };
    const server = await serveMcp({ tools, key: KEY });
    expect((await list(server.url, { key: KEY }))[0].tool.description).toBe('Uses [key].');
    expect((await caller(server, { key: KEY })('it')).text).toBe('You sent [key].');
  });

  test.each([
    [undefined, /needs a key.*REINS_API_KEY/],
    [KEY, /refused the key.*Bearer \[key]/],
    ['two words', /holds a space/],
  ])('of %j gets advice', async (key, advice) => {
    await expect(list((await serveMcp({ key: 'another' })).url, { key })).rejects.toThrow(advice);
  });

  test('follows no redirect', async () => {
    const elsewhere = await serveMcp();
    const server = await serveMcp({
      intercept: (_, response) => response.writeHead(307, { location: elsewhere.url }).end(),
    });
    await expect(list(server.url, { key: KEY })).rejects.toThrow('redirects elsewhere');
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('advice', () => {
  test.each([
    [403, '', /forbids this request\. Add https:\/\/reins\.example to the origins/],
    [404, '<html>', /No MCP server is at .* ends in \/mcp/],
    [200, '<html>', /did not answer as an MCP server/],
    [500, 'Out of order', /had a fault.*Out of order/],
  ])('for HTTP %i', async (status, body, advice) => {
    const server = await serveMcp({ intercept: (_, response) => response.writeHead(status).end(body) });
    await expect(list(server.url, { pageOrigin: 'https://reins.example' })).rejects.toThrow(advice);
  });

  test('when nothing listens says that the call did not run', async () => {
    const server = await serveMcp();
    await server.close();
    expect((await caller(server)('refund')).text).toMatch(/^Not run: Nothing answered at .* Start the server/);
  });

  test.each(['localhost:3001', 'http://127.0.0.1/mcp?key=1', ''])('for the address %j', async (url) => {
    await expect(list(url)).rejects.toThrow("The server's address must");
  });
});

test('a listing can be cancelled', async () => {
  const server = await serveMcp({ intercept: () => true });
  const cancel = new AbortController();
  const listing = listMcpOffers(server.url, accessWith(), [], cancel.signal);
  await vi.waitUntil(() => server.requests.length);
  cancel.abort();
  await expect(listing).rejects.toThrow('cancelled');
});
