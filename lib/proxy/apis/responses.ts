import { readCallItem } from '../../audit/importers/messages/openai-responses';
import { asText, isJsonObject, type Json, type JsonObject } from '../../core/json';
import { amountAt, objectAt, objectsAt, textAt } from '../../models/providers/json-path';
import { readResponsesRequest } from '../../requests/openai';
import { Refusal } from '../refusal';
import { openAiError, type Reply, SSE_COMMENT, type WireApi } from './api';

const CLOSING_EVENTS = new Set<unknown>(['response.completed', 'response.incomplete', 'response.failed']);

const isResult = (item: Json) => textAt(item, 'type')?.endsWith('_output');

/** Whatever the client is to run has a `call_id`: functions, and also custom tools, shells, patches and computers. */
function asFunctionItem(item: Json): Json {
  if (!isJsonObject(item) || !item.call_id || textAt(item, 'type')?.startsWith('function_call')) return item;
  const { call_id, output = '' } = item;
  if (!isResult(item)) return { type: 'function_call', call_id, ...readCallItem(item) };
  return { type: 'function_call_output', call_id, output: [output].flat().map(asPart) };
}

const asPart = (part: Json): Json => (textAt(part, 'type') ? part : { type: 'text', text: asText(part) });

function noteCall(reply: Reply, item: JsonObject | undefined): void {
  const id = textAt(item, 'call_id');
  if (!item || id === undefined || isResult(item)) return;
  const { name, arguments: input } = readCallItem(item);
  reply.calls.set(`${item.id} ${id}`, { id, name, input });
  reply.isHeld = true;
}

function noteEnd(reply: Reply, response: JsonObject): void {
  const items = objectsAt(response, 'output');
  const textsIn = (key: string, type: string) =>
    items
      .filter((item) => item.type === type)
      .flatMap((item) => objectsAt(item, key).map((part) => textAt(part, 'text') ?? textAt(part, 'refusal')))
      .join('');
  for (const item of items) noteCall(reply, item);
  reply.text ||= textsIn('content', 'message');
  reply.reasoning ||= textsIn('summary', 'reasoning');
  reply.id = textAt(response, 'id');
  reply.usage = objectAt(response, 'usage');
  reply.cutOff = textAt(response, 'incomplete_details', 'reason') === 'max_output_tokens';
  reply.isFinished = true;
  reply.isHeld = true;
}

export const responses: WireApi = {
  name: 'openai-responses',
  historyKey: 'input',
  read({ previous_response_id: _counted, input = [], ...body }) {
    const items = [input].flat().map((item) => (typeof item === 'string' ? { role: 'user', content: item } : item));
    return readResponsesRequest({ ...body, input: items.map(asFunctionItem) });
  },
  answeredId: (item) => (isResult(item) ? textAt(item, 'call_id') : undefined),

  terms(body) {
    if (body.background)
      throw new Refusal('Reins would never see a background reply or its bill. Leave background off.');
    if (body.conversation) {
      throw new Refusal('Reins cannot count a stored conversation. Send the history, or use previous_response_id.');
    }
    return { cap: amountAt(body, 'max_output_tokens'), previousId: textAt(body, 'previous_response_id') };
  },

  capFields: (_body, cap) => ({ max_output_tokens: cap }),

  reader: (reply) => (event) => {
    if (event.type === 'response.output_text.delta') reply.text += textAt(event, 'delta') ?? '';
    else if (CLOSING_EVENTS.has(event.type)) noteEnd(reply, objectAt(event, 'response') ?? {});
    else if (Array.isArray(event.output)) noteEnd(reply, event);
    else noteCall(reply, objectAt(event, 'item'));
  },

  errorBody: openAiError,
  errorEvent: 'event: error\n',
  keepAlive: SSE_COMMENT,
};
