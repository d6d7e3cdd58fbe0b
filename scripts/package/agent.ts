// What the examples in docs/library.md take as the reader's own: a model that never stops asking, and two tools.
import { jsonSchema, simulateReadableStream, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';

const parameters = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] as string[] } as const;
const inputSchema = jsonSchema<{ id: string }>(parameters);
const lookUp = { id: 'call-1', name: 'get_order', arguments: '{"id":"A-1042"}' };

export const tools = {
  get_order: tool({ description: 'Fetch one order.', inputSchema, execute: () => ({ status: 'held' }) }),
  refund: tool({ description: 'Refund one order.', inputSchema, execute: () => 'Refunded.' }),
};

const call = { type: 'tool-call', toolCallId: lookUp.id, toolName: lookUp.name, input: lookUp.arguments } as const;
const ending = {
  finishReason: { unified: 'tool-calls', raw: undefined },
  usage: {
    inputTokens: { total: 100, noCache: 100, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 20, text: 20, reasoning: 0 },
  },
} as const;

export const model = new MockLanguageModelV3({
  modelId: 'gpt-4o',
  doGenerate: async () => ({ content: [call], warnings: [], ...ending }),
  doStream: async () => ({
    stream: simulateReadableStream({ chunks: [call, { type: 'finish', ...ending } as const] }),
  }),
});

export type Message = { role: string; content: string; id?: string; calls?: (typeof lookUp)[] };

export const toolSpecs = [{ name: 'get_order', sideEffect: 'read-only', parameters }] as const;
export const askPerson = async (_question: string) => false;
export const runTool = async (_call: typeof lookUp) => ({ status: 'held' });
export const callModel = async (_messages: Message[], _maxOutputTokens: number) => ({
  text: '',
  calls: [lookUp],
  usage: { input: 100, output: 20 },
});
