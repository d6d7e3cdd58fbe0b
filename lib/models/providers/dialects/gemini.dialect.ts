import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { markValue } from '../../../core/big-integers';
import { isJsonObject, type JsonObject } from '../../../core/json';
import { type CreateDialect, usageOf } from '../dialect';
import { amountAt, objectAt, objectsAt, textAt } from '../json-path';
import { streamThroughSdk } from '../sdk';

/** Models that do not think refuse a request for their thoughts. */
const thinks = (id: string) => /gemini-(2\.5|[3-9])/.test(id) && !/image|tts|audio/.test(id);

export const createDialect: CreateDialect = (model) => ({
  stream: streamThroughSdk({
    // A call that comes with no id is left without one, to be named as those of any other API are.
    open: (settings) => createGoogleGenerativeAI({ ...settings, generateId: () => '' }).chat(model.id),
    options: thinks(model.id) ? { google: { thinkingConfig: { includeThoughts: true } } } : undefined,
    // The SDK would cut each schema down to OpenAPI's subset, so they go round it and are sent whole.
    tool: (tool) => ({ ...tool, inputSchema: {} }),
    body(body, tools) {
      for (const [index, declaration] of objectsAt(body, 'tools', 0, 'functionDeclarations').entries()) {
        delete declaration.parameters;
        declaration.parametersJsonSchema = tools[index]?.inputSchema as JsonObject;
      }
      // The SDK repeats the tool's name inside each result, where it is billed again.
      for (const part of objectsAt(body, 'contents').flatMap((content) => objectsAt(content, 'parts')))
        delete objectAt(part, 'functionResponse', 'response')?.name;
    },
  }),
  callIds: /^[\w-]+$/,
  reader(notes) {
    let usage: JsonObject | undefined;
    return (event) => {
      const candidate = objectAt(event, 'candidates', 0);
      // With this the SDK would send, and pay for, another request.
      delete candidate?.continuationToken;
      for (const part of objectsAt(candidate, 'content', 'parts')) {
        if (isJsonObject(part.functionCall)) part.functionCall = markValue(part.functionCall);
      }
      usage = objectAt(event, 'usageMetadata') ?? usage;
      notes.finished ||= Boolean(textAt(candidate, 'finishReason') ?? textAt(event, 'promptFeedback', 'blockReason'));
      if (!notes.finished) return;
      const reasoning = amountAt(usage, 'thoughtsTokenCount') ?? 0;
      notes.usage = usageOf({
        input: amountAt(usage, 'promptTokenCount'),
        output: (amountAt(usage, 'candidatesTokenCount') ?? 0) + reasoning,
        cacheRead: amountAt(usage, 'cachedContentTokenCount'),
        reasoning,
      });
    };
  },
  asEvents: (body) => (body.candidates || body.promptFeedback ? [body] : undefined),
});
