import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';

export const text = (words) => ({ content: [{ type: 'text', text: words }] });

export const ORDER_TOOLS = {
  get_order: {
    description: 'Fetch one order by its id.',
    annotations: { readOnlyHint: true },
    answer: ({ id }) => text(`Order ${id} is held at customs.`),
  },
  refund: { description: 'Refund an order.', answer: ({ id }) => text(`Refunded ${id}.`) },
};

/** A refund that is made and never answered. */
export const SILENT_REFUND = { refund: { ...ORDER_TOOLS.refund, answer: () => new Promise(() => {}) } };

/** A tool of such a server, as a scenario has it. */
export const toolAt = (server, name, more = {}) => ({
  name,
  description: ORDER_TOOLS[name]?.description,
  parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  mcp: { url: server.url },
  ...more,
});

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET, POST, DELETE',
  'access-control-expose-headers': 'mcp-session-id',
};
const OLD_HEADERS = 'content-type, authorization, mcp-protocol-version, mcp-session-id';

/** The generation that has a handshake and sessions. */
function withSessions(build, sessions, json) {
  return async (request, response) => {
    const id = request.headers['mcp-session-id'];
    if (id && !sessions.has(id)) return response.writeHead(404).end('Session not found');
    let transport = sessions.get(id);
    if (!transport) {
      transport = new NodeStreamableHTTPServerTransport({
        enableJsonResponse: json,
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => sessions.set(made, transport),
        onsessionclosed: (closed) => sessions.delete(closed),
      });
      await build().connect(transport);
    }
    await transport.handleRequest(request, response);
  };
}

/**
 * An MCP server on loopback, built with the official SDK, that counts its calls. `generation` is `new`, or `old` for
 * sessions. `intercept` may answer a request first, by returning true.
 */
export async function startMcpServer({
  tools = ORDER_TOOLS,
  generation = 'new',
  json,
  key,
  cors = true,
  intercept,
} = {}) {
  const calls = [];
  const requests = [];
  const sessions = new Map();

  function build() {
    const server = new McpServer({ name: 'orders', version: '1.0.0' });
    for (const [name, { answer, ...about }] of Object.entries(tools)) {
      server.registerTool(name, { inputSchema: z.object({ id: z.string() }), ...about }, (args) => {
        calls.push({ name, ...args });
        return answer(args);
      });
    }
    return server;
  }

  const isOld = generation === 'old';
  const handle = isOld
    ? withSessions(build, sessions, json)
    : toNodeHandler(createMcpHandler(build, { legacy: 'reject' }));
  const allowed = {
    ...CORS,
    'access-control-allow-headers': isOld ? OLD_HEADERS : `${OLD_HEADERS}, mcp-method, mcp-name`,
  };
  const http = createServer((request, response) => {
    requests.push({ method: request.method, headers: request.headers });
    if (cors) for (const [name, value] of Object.entries(allowed)) response.setHeader(name, value);
    if (request.method === 'OPTIONS') response.writeHead(204).end();
    else if (key && request.headers.authorization !== `Bearer ${key}`) {
      response.writeHead(401).end(`Bad credentials: ${request.headers.authorization}`);
    } else if (!intercept?.(request, response)) void handle(request, response);
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');

  return {
    url: `http://127.0.0.1:${http.address().port}/mcp`,
    calls,
    requests,
    sessions,
    dropConnections: () => http.closeAllConnections(),
    close: () => new Promise((resolve) => http.close(resolve).closeAllConnections()),
  };
}
