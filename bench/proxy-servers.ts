// The processes beside the proxy in its benchmark: `model` or `relay URL`.
import { createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chatChunk, sse } from '../lib/models/providers/testing/fake-server';

const [role, upstream] = process.argv.slice(2);

/** Answers at once. It parses nothing, so the request says in headers what call to make and what to bill. */
const model: RequestListener = (incoming, response) => {
  const { 'x-call': id, 'content-length': length } = incoming.headers;
  const call = { index: 0, id, type: 'function', function: { name: 'tool_0', arguments: `{"path":"${id}.ts"}` } };
  incoming.resume().on('end', () => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const content of ['I ', 'will ', 'look ', 'at ', 'that.']) response.write(sse(chatChunk({ content })));
    if (id) response.write(sse(chatChunk({ tool_calls: [call] })));
    const usage = { prompt_tokens: Math.ceil(Number(length) / 4), completion_tokens: 20 };
    response.end(`${sse(chatChunk({}, id ? 'tool_calls' : 'stop'), { choices: [], usage })}data: [DONE]\n\n`);
  });
};

/** Passes the bytes on as they come, unread. */
const relay: RequestListener = (incoming, response) => {
  const { method, headers, url } = incoming;
  const sent = request(`${upstream}${url}`, { method, headers }, (reply) =>
    reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
  );
  incoming.pipe(sent);
};

const server = createServer(role === 'model' ? model : relay).listen(0, '127.0.0.1', () =>
  console.log(`BASE_URL=http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
