import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { jsonSchema, streamText, tool } from 'ai';
import { expect, test } from '../e2e/support';
import { guard } from '../lib/library/ai-sdk';
import { lookUp } from '../lib/page/testing/scenarios';
import { liveModel } from './testing/support';

test("the AI SDK's loop runs a real call under the guards, and their count is its own", async () => {
  const { baseUrl: baseURL, id, price } = liveModel();
  const inputSchema = jsonSchema(lookUp.parameters);
  const run = guard({
    model: createOpenAICompatible({ name: 'llama.cpp', baseURL, includeUsage: true })(id),
    tools: { get_order: tool({ description: lookUp.description, inputSchema, execute: () => 'held at customs' }) },
    traits: { get_order: 'read-only' },
    guards: { 'max-steps': { limit: 1 } },
    price,
  });
  const { text, totalUsage } = streamText({ ...run.settings, prompt: 'Look up order A-17.', maxOutputTokens: 60 });
  expect(await text).toMatch(/^Known: get_order.*held at customs/);
  const { inputTokens: input, outputTokens: output } = await totalUsage;
  expect(run.result()).toMatchObject({ stoppedBy: 'max-steps', toolCalls: 1, tokens: { input, output } });
});
