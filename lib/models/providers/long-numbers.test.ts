import { expect, test } from 'vitest';
import { stringifyJson } from '../../core/json';
import { connect, TASK, turnOf } from './testing/harness';

const ID = 1234567890123456789n;
const INPUT = `{"id":${ID}}`;

test.each(['openai', 'anthropic', 'gemini', 'openai-compatible'])(
  '%s reads and sends every digit',
  async (provider) => {
    const calls = [{ id: 'call_1', name: 'get_order', input: '{"id":777}' }];
    const { body } = turnOf(provider, { calls });
    const { call, server } = await connect(provider, { body: body.replaceAll('777', ID) });
    const { message } = await call();
    expect(message.calls[0].input).toBe(INPUT);

    const result = { role: 'tool', callId: message.calls[0].id, name: 'get_order', text: 'Found.' };
    const parameters = { type: 'object', properties: { id: { type: 'integer', maximum: ID + 1n } } };
    await call({ messages: [TASK, message, result], tools: [{ name: 'get_order', description: '', parameters }] });
    const sent = server.requests[1].body;
    expect(stringifyJson(sent.tools)).toContain(`"maximum":${ID + 1n}`);
    expect(stringifyJson(sent).replaceAll('\\', '')).toContain(INPUT);
  },
);
