import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mutated } from '../../core/testing/mutations';
import { sse } from './testing/fake-server';
import { answered, connect } from './testing/harness';
import { EVENTS_OF } from './testing/streams';

const TURN = {
  reasoning: 'Let me look.',
  text: 'One moment.',
  calls: [{ id: 'a', name: 'get_order', input: '{"id":"A-1"}' }],
};
const text = expect.any(String);

test.each(Object.keys(EVENTS_OF))(
  'a damaged reply from %s is a sound message or a plain failure',
  async (provider) => {
    let body = '';
    const { call } = await connect(provider, () => ({ body }));
    const replies = mutated(EVENTS_OF[provider](TURN), (events) => sse(...events));
    const property = fc.asyncProperty(replies, async (reply) => {
      body = reply;
      const { kind, message, failure, usage = {} } = await call();
      for (const count of Object.values(usage))
        expect(count === undefined || (count >= 0 && count < 2 ** 53)).toBe(true);
      if (kind !== 'reply') return void expect(failure.message).toMatch(/\w/);
      expect(message).toMatchObject({ text, reasoning: text });
      for (const each of message.calls) expect(each).toEqual({ id: text, name: text, input: text });
      // It has to be fit to send back, too.
      await call({ messages: answered(message) });
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 80) });
  },
  60_000,
);

test.each([
  ['openai-compatible', { choices: [{ message: { content: 'Let me look.' }, finish_reason: 'tool_calls' }] }],
  ['openai-compatible', { choices: [{ message: { content: '', tool_calls: [] }, finish_reason: 'function_call' }] }],
  [
    'anthropic',
    {
      type: 'message',
      content: [{ type: 'text', text: 'Let me look.' }],
      stop_reason: 'tool_use',
      usage: { input_tokens: 9, output_tokens: 4 },
    },
  ],
])('a reply from %s that ends for a call, and holds none, is no answer', async (provider, body) => {
  const { call } = await connect(provider, { body });
  expect(await call()).toMatchObject({
    accepted: true,
    failure: { message: expect.stringContaining('sent no call'), retryable: true },
  });
});
