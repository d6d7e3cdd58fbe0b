import { generateText, type LanguageModel, stepCountIs, tool } from 'ai';
import { TASK } from '../workload';
import { ANSWER, description, name, schema, timeLoop } from './timing';

const usage = {
  inputTokens: { total: 80, noCache: 80, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 20, text: 20, reasoning: 0 },
};

await timeLoop(({ steps, nextCall, search }) => {
  const model: LanguageModel = {
    specificationVersion: 'v4',
    provider: 'mock',
    modelId: 'mock',
    supportedUrls: {},
    async doGenerate() {
      const call = nextCall();
      return {
        content: call
          ? [{ type: 'tool-call', toolCallId: call.id, toolName: name, input: JSON.stringify({ query: call.query }) }]
          : [{ type: 'text', text: ANSWER }],
        finishReason: { unified: call ? 'tool-calls' : 'stop', raw: undefined },
        usage,
        warnings: [],
      };
    },
    doStream: () => Promise.reject(new Error('This model does not stream.')),
  };
  const tools = { [name]: tool({ description, inputSchema: schema, execute: search }) };
  const settings = { model, tools, prompt: TASK, stopWhen: stepCountIs(steps), telemetry: { isEnabled: false } };
  return async () => (await generateText(settings)).text;
});
