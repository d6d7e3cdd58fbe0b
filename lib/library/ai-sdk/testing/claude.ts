import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createAnthropic } from '@ai-sdk/anthropic';
import { onTestFinished } from 'vitest';

const signatureOf = ({ system, tools, messages }, count) =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, count)]))
    .digest('base64');

function problemIn(body) {
  const budget = body.thinking?.budget_tokens;
  if (budget < 1024 || budget >= body.max_tokens) return 'budget_tokens must be from 1024, and under the cap.';
  const isUnbound = ({ content }, index) =>
    content.some(({ type, signature }) => type === 'thinking' && signature !== signatureOf(body, index));
  return body.messages.some(isUnbound) && 'The block is bound to a different conversation.';
}

function eventsOf({ content, stop_reason, ...message }) {
  const deltasOf = ({ type, text, thinking, signature, input }) =>
    ({
      text: [{ type: 'text_delta', text }],
      tool_use: [{ type: 'input_json_delta', partial_json: JSON.stringify(input) }],
      thinking: [
        { type: 'thinking_delta', thinking },
        { type: 'signature_delta', signature },
      ],
    })[type];
  return [
    { type: 'message_start', message: { ...message, content: [] } },
    ...content.flatMap((block, index) => [
      { type: 'content_block_start', index, content_block: { ...block, text: '', thinking: '', input: {} } },
      ...deltasOf(block).map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage: message.usage },
    { type: 'message_stop' },
  ];
}

/**
 * Anthropic's own package, on a local server that binds each thinking block to all that comes before it.
 * `script` gives each reply: a text, or `[tool, input]`. With `fillsCap`, all of `max_tokens` is billed.
 */
export async function claudeOf(script, { id = 'claude-sonnet-4-5', fillsCap = false } = {}) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const turn = bodies.push(body) - 1;
    const message = problemIn(body);
    if (message) {
      response.writeHead(400).end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }));
      return;
    }
    const said = script(turn);
    const isText = typeof said === 'string';
    const reply = {
      type: 'message',
      id: `msg_${turn}`,
      role: 'assistant',
      model: id,
      content: [
        { type: 'thinking', thinking: 'Let me see.', signature: signatureOf(body, body.messages.length) },
        isText
          ? { type: 'text', text: said }
          : { type: 'tool_use', id: `toolu_${turn}`, name: said[0], input: said[1] },
      ],
      stop_reason: isText ? 'end_turn' : 'tool_use',
      usage: { input_tokens: 600, output_tokens: fillsCap ? body.max_tokens : 20 },
    };
    const events = eventsOf(reply).map((event) => `data: ${JSON.stringify(event)}\n\n`);
    response.end(body.stream ? events.join('') : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const model = createAnthropic({ baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: 'test' })(id);
  return { model, bodies };
}
