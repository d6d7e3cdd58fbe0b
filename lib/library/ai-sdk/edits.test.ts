import { convertToModelMessages, readUIMessageStream, streamText, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { guard } from './index';
import { claudeOf } from './testing/claude';
import { call, LOOPS, messagesOf, playIn, prompt, say, toolsOf, traits } from './testing/loops';

const providerOptions = { anthropic: { thinking: { type: 'enabled', budgetTokens: 2000 } } };
const user = (content) => ({ role: 'user', content });
const lookUp = ['get_order', { id: 'A-17' }];
const long = 'parcel '.repeat(9000);

const EDITED = [
  ['a cut result', () => long, [lookUp, 'It is held.']],
  ['a nudge', undefined, [lookUp, lookUp, lookUp, 'It is held.']],
  ['a refused call', undefined, [['refund', { id: 'A-17' }], ['get_order', {}], 'I could not.']],
  ['an answer that was sent back', undefined, ['I have refunded it.', lookUp, 'It is held.']],
  ['a stop', () => long, Array(5).fill(lookUp)],
];

describe.each(LOOPS)('%s', (_name, loop) => {
  test.each(EDITED)(
    'a chat with Claude goes on after %s, with the guards or without',
    async (_what, result, replies) => {
      const { model, bodies } = await claudeOf((turn) => replies[turn] ?? 'You are welcome.');
      const tools = toolsOf(result);
      const guarded = () => guard({ model, tools, traits, guards: { budget: { usd: 5 }, 'max-steps': { limit: 5 } } });
      const messages = [user(prompt)];
      const first = guarded();
      messages.push(
        ...(await messagesOf(await loop({ ...first.settings, messages, providerOptions }))),
        user('Thanks.'),
      );
      expect(first.result().fired).not.toEqual([]);

      const before = bodies.at(-1).messages;
      const second = await loop({ ...guarded().settings, messages, providerOptions });
      expect(await second.text).toBe('You are welcome.');
      expect(bodies.at(-1).messages.slice(0, before.length)).toEqual(before);
      expect(JSON.stringify(bodies.at(-1)).match(/"signature"/g)).toHaveLength(bodies.length - 1);

      vi.stubGlobal('AI_SDK_LOG_WARNINGS', false);
      messages.push(...(await messagesOf(second)), user('Bye.'));
      expect(await (await loop({ model, tools, messages, providerOptions })).text).toBe('You are welcome.');
    },
  );

  test('a result that is cut keeps its images', async () => {
    const image = { type: 'image-data', data: 'AAAA', mediaType: 'image/png' };
    const toModelOutput = () => ({ type: 'content', value: [{ type: 'text', text: long }, image] });
    const tools = { get_order: tool({ inputSchema: z.object({}), execute: () => 'raw', toModelOutput }) };
    vi.stubGlobal('AI_SDK_LOG_WARNINGS', false);
    const { requests } = await playIn(loop, (turn) => [turn ? say('It is held.') : call('get_order')], {
      tools,
      onWarning() {},
    });
    expect(requests[1].prompt.at(-1).content[0].output.value).toMatchObject([
      { text: expect.stringContaining('[Cut: ') },
      { mediaType: 'image/png' },
    ]);
  });
});

test.each(EDITED)('a chat that is kept as UI messages goes on after %s', async (_what, result, replies) => {
  const { model, bodies } = await claudeOf((turn) => replies[turn] ?? 'You are welcome.');
  const options = { model, tools: toolsOf(result), traits, guards: { budget: { usd: 5 }, 'max-steps': { limit: 5 } } };
  const stream = streamText({ ...guard(options).settings, prompt, providerOptions }).toUIMessageStream();
  let kept = null;
  for await (kept of readUIMessageStream({ stream }));
  const messages = [user(prompt), ...(await convertToModelMessages([kept])), user('Thanks.')];
  expect(await streamText({ ...guard(options).settings, messages, providerOptions }).text).toBe('You are welcome.');
  expect(JSON.stringify(bodies.at(-1)).match(/"signature"/g)).toHaveLength(bodies.length - 1);
});
