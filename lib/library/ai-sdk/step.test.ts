import { setTimeout as sleep } from 'node:timers/promises';
import { jsonSchema, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { call, IS_SEVEN, LOOPS, messagesOf, playIn, prompt, say, textsIn, toolsOf } from './testing/loops';

const user = (content) => ({ role: 'user', content });
const then =
  (...first) =>
  (turn) =>
    turn ? [say('That is all.')] : first;
const inputsOf = ({ execute }) => execute.mock.calls.map(([input]) => input);
const toolOf = (inputSchema, more) => tool({ inputSchema, execute: vi.fn(() => 'Worked.'), ...more });

describe.each(LOOPS)('%s', (_name, loop) => {
  const play = (script, options) => playIn(loop, script, options);

  test('a later turn of a chat knows what was sent, and does not send it again', async () => {
    const tools = { send_email: toolOf(z.object({ id: z.string() })) };
    const first = await play(then(call('send_email')), { tools });
    const messages = [user(prompt), ...(await messagesOf(first.outcome)), user('Did you send it?')];
    const truthful = await play(() => [say('Yes, I sent it.')], { tools, call: { messages } });
    expect([truthful.text, truthful.result.fired]).toEqual(['Yes, I sent it.', []]);
    const forgetful = await play(then(call('send_email')), { tools, call: { messages } });
    expect(forgetful.result.fired[0].message).toContain('already worked earlier in this chat');
    expect(tools.send_email.execute).toHaveBeenCalledOnce();
  });

  test.each([
    [z.object({ n: z.coerce.number() }), { n: '5' }, { n: 5 }],
    [z.object({ n: z.number().catch(1) }), { n: 'x' }, { n: 1 }],
    [z.object({ n: z.string().trim().max(1) }), { n: ' a ', more: 1 }, { n: 'a' }],
    [z.object({ n: z.preprocess(JSON.parse, z.array(z.number())) }), { n: '[1]' }, { n: [1] }],
    [z.array(z.number()), [1], [1]],
  ])("what a tool's own schema accepts runs (%#)", async (schema, given, parsed) => {
    const { tools, result } = await play(then(call('count', given)), { tools: { count: toolOf(schema) } });
    expect([inputsOf(tools.count), result.fired]).toEqual([[parsed], []]);
  });

  test.each([
    [z.object({ id: z.string().refine(() => false, 'No such order') }), 'No such order'],
    [jsonSchema({ type: 'object', required: ['amount'] }), 'amount'],
  ])(
    'what it refuses, or what breaks a bare JSON Schema, is blocked and not asked about (%#)',
    async (schema, told) => {
      const tools = { refund: toolOf(schema) };
      const { requests, result } = await play(then(call('refund')), { tools, approve: expect.fail });
      expect(textsIn(requests[1], 'tool')[0]).toMatch(new RegExp(`^Not run: .*${told}`, 's'));
      expect([inputsOf(tools.refund), result.fired[0].guard]).toEqual([[], 'valid-call']);
    },
  );

  test('a repaired call runs, and it is the repaired call that the guards judge', async () => {
    const approve = vi.fn(() => true);
    const calls = [call('get_order'), call('Refund', { order: 'A-1' }), call('refund', { order: 'B-2' })];
    async function experimental_repairToolCall({ toolCall }) {
      await sleep(5);
      return { ...toolCall, toolName: 'refund', input: toolCall.input.replace('order', 'id') };
    }
    const { tools, result } = await play(then(...calls), {
      approve,
      guards: { 'allow-list': { rules: [{ tool: 'refund', argument: 'id', allow: ['A-*'] }] } },
      call: { experimental_repairToolCall },
    });
    expect(inputsOf(tools.refund)).toEqual([{ id: 'A-1' }]);
    expect(approve.mock.calls).toMatchObject([[{ call: { tool: 'refund', arguments: { id: 'A-1' } } }]]);
    expect(result).toMatchObject({ toolCalls: 2, effects: [{ tool: 'refund', arguments: { id: 'A-1' } }] });
  });

  test("a provider's own tool backs an answer", async () => {
    const tools = { web_search: { type: 'provider', id: 'host.search', args: {}, inputSchema: z.object({}) } };
    const search = { ...call('web_search', {}), providerExecuted: true };
    const found = { type: 'tool-result', toolCallId: search.toolCallId, toolName: 'web_search', result: 'Held.' };
    const claim = say('I searched the web.');
    const backed = await play(() => [search, found, claim], { tools, onWarning() {} });
    const bluff = await play(() => [claim], { tools, onWarning() {} });
    expect([backed.result.status, bluff.result.stoppedBy]).toEqual(['answered', 'verify-answer']);
  });

  test.each([
    [true, 'answered'],
    [false, 'stopped'],
  ])('results that are only images are repeats unless the images differ: %s', async (differ, status) => {
    vi.stubGlobal('AI_SDK_LOG_WARNINGS', false);
    let shots = 0;
    const get_order = tool({
      inputSchema: z.object({}),
      execute: () => btoa(`screen ${differ && ++shots}`),
      toModelOutput: ({ output: data }) => ({
        type: 'content',
        value: [{ type: 'image-data', data, mediaType: 'image/png' }],
      }),
    });
    const script = (turn) => [turn < 9 ? call('get_order') : say('It is held.')];
    expect((await play(script, { tools: { get_order }, onWarning() {} })).result.status).toBe(status);
  });

  describe("the SDK's own approval", () => {
    const needingApproval = (more) => ({ refund: { ...toolsOf().refund, needsApproval: true, ...more } });
    async function answer({ outcome, steps }, approved) {
      const { approvalId } = steps.at(-1).content.find(({ type }) => type === 'tool-approval-request');
      const content = [{ type: 'tool-approval-response', approvalId, approved }];
      return [user(prompt), ...(await messagesOf(outcome)), { role: 'tool', content }];
    }

    test.each([true, false])('runs the call on the next request, if the answer is yes: %s', async (approved) => {
      const tools = needingApproval();
      const first = await play(() => [call('refund')], { tools, approve: expect.fail });
      expect(first.ends).toMatchObject([{ status: 'needs-input', toolCalls: 0 }]);
      const reply = approved ? 'I have refunded it.' : 'I did not.';
      const { text, ends } = await play(() => [say(reply)], {
        tools,
        call: { messages: await answer(first, approved) },
      });
      expect([text, inputsOf(tools.refund).length]).toEqual([reply, Number(approved)]);
      expect(ends).toMatchObject([{ status: 'answered', toolCalls: Number(approved), costUsd: 0.0006 }]);
    });

    test('also with the same settings', async () => {
      const first = await play(then(call('refund')), { tools: needingApproval() });
      await (await loop({ ...first.run.settings, messages: await answer(first, true) })).text;
      expect(inputsOf(first.tools.refund)).toHaveLength(1);
      expect(first.run.result()).toMatchObject({ status: 'answered', toolCalls: 1 });
    });

    test('does not get a call past the other guards, or past a no from approve', async () => {
      const tools = needingApproval();
      const guards = { 'allow-list': { rules: [{ tool: 'refund', argument: 'id', allow: ['B-*'] }] } };
      expect((await play(then(call('refund')), { tools, guards })).text).toBe('That is all.');
      const messages = await answer(await play(() => [call('refund')], { tools }), true);
      for (const options of [{ guards }, { approve: () => false }]) {
        const { requests } = await play(() => [say('I could not.')], { tools, ...options, call: { messages } });
        expect(textsIn(requests[0], 'tool').join('')).toMatch(/^Not run/);
      }
      expect(inputsOf(tools.refund)).toEqual([]);
    });

    test.runIf(IS_SEVEN)('is taken from toolApproval too', async () => {
      const toolApproval = { refund: 'user-approval' };
      const first = await play(() => [call('refund')], { call: { toolApproval } });
      const { tools } = await play(() => [say('Done.')], {
        call: { toolApproval, messages: await answer(first, true) },
      });
      expect(inputsOf(tools.refund)).toEqual([{ id: 'A-17' }]);
    });
  });
});
