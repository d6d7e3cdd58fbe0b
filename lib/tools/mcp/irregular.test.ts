import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listMcpOffers } from './offers';
import { createMcpServers } from './servers';

const NEVER = new AbortController().signal;
const access = () => ({ fetch, now: () => 0 });
const HELLO = '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"a","version":"1"}}';

/** Writes its JSON by hand, since a server built on the SDK would round the numbers and mend the schemas. */
async function serveRaw(asStream, resultFor) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    const { id, method, params } = JSON.parse(body || '{}');
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'server/discover') return response.writeHead(400).end();
    bodies.push(body);
    const reply = `{"jsonrpc":"2.0","id":${id},"result":${method === 'initialize' ? HELLO : resultFor(params)}}`;
    response.writeHead(200, { 'content-type': asStream ? 'text/event-stream' : 'application/json' });
    const whole = asStream ? `id: 1700000000000000001\r\ndata: ${reply}\r\n\r\n` : reply;
    response.write(whole.slice(0, -15));
    setTimeout(() => response.end(whole.slice(-15)), 5);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, bodies };
}

describe.each([true, false])('a server that streams: %s', (asStream) => {
  test('gets and gives every digit of a number', async () => {
    const server = await serveRaw(asStream, () => '{"content":[],"structuredContent":{"id":1234567890123456781}}');
    const servers = createMcpServers(access);
    onTestFinished(servers.close);
    const reply = await servers.call(server.url, 'get', { id: 1234567890123456789n, atoms: 6.02e23 }, NEVER);
    expect(server.bodies.at(-1)).toContain('{"id":1234567890123456789,"atoms":6.02e+23}');
    expect(reply).toEqual({ outcome: 'ok', text: '{"id":1234567890123456781}' });
  });

  test('has all its tools offered, on every page, though some bend the protocol', async () => {
    const first = `[{"name":"ping","description":null,"inputSchema":{},"annotations":null},{"name":"now"}]`;
    const second = `[{"name":"get","inputSchema":{"type":"object","properties":{"id":{"maximum":9223372036854775807}}}}]`;
    const { url } = await serveRaw(asStream, (params) =>
      params?.cursor ? `{"tools":${second},"nextCursor":null}` : `{"tools":${first},"nextCursor":"2"}`,
    );
    expect(await listMcpOffers(url, access, [], NEVER)).toMatchObject([
      { tool: { name: 'ping', description: '' }, problem: undefined },
      { tool: { name: 'now' }, problem: undefined },
      { tool: { parameters: { properties: { id: { maximum: 9223372036854775807n } } } }, problem: undefined },
    ]);
  });
});
