import { createOpenAI } from '@ai-sdk/openai';
import type { JsonObject } from '../../../core/json';
import { type CreateDialect, usageOf } from '../dialect';
import { amountAt, objectAt, objectsAt, textAt } from '../json-path';
import { streamThroughSdk } from '../sdk';

const CLOSING_EVENTS = new Set<unknown>(['response.completed', 'response.incomplete', 'response.failed']);

function eventsOfItem(item: JsonObject, index: number): JsonObject[] {
  const deltas = objectsAt(item, 'content').map((part) => ({
    type: 'response.output_text.delta',
    item_id: item.id ?? '',
    delta: textAt(part, 'text') ?? textAt(part, 'refusal') ?? '',
  }));
  return [
    { type: 'response.output_item.added', output_index: index, item },
    ...(item.type === 'message' ? deltas : []),
    { type: 'response.output_item.done', output_index: index, item },
  ];
}

export const createDialect: CreateDialect = (model) => ({
  stream: streamThroughSdk({
    open: (settings) => createOpenAI(settings).responses(model.id),
    // With nothing stored, the SDK asks a reasoning model for its reasoning in encrypted form.
    options: { openai: { store: false } },
    // Left out, strict is on, and it makes optional arguments required.
    tool: (tool) => ({ ...tool, strict: false }),
  }),
  callIds: /^[\w-]{1,64}$/,
  reader: (notes) => (event) => {
    if (!CLOSING_EVENTS.has(event.type)) return;
    const usage = objectAt(event, 'response', 'usage');
    notes.finished = true;
    notes.usage = usageOf({
      input: amountAt(usage, 'input_tokens'),
      output: amountAt(usage, 'output_tokens'),
      cacheRead: amountAt(usage, 'input_tokens_details', 'cached_tokens'),
      cacheWrite: amountAt(usage, 'input_tokens_details', 'cache_write_tokens'),
      reasoning: amountAt(usage, 'output_tokens_details', 'reasoning_tokens'),
    });
  },
  asEvents(response) {
    if (!Array.isArray(response.output)) return undefined;
    return [...objectsAt(response, 'output').flatMap(eventsOfItem), { type: `response.${response.status}`, response }];
  },
});
