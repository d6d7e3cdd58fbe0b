import { markValue } from '../../../core/big-integers';
import { type JsonObject, stringifyJson } from '../../../core/json';
import { billIn, capKey, isOpenAiHost, reportedUsdIn, takesUsageOption } from '../chat-hosts';
import { type CreateDialect, type ReplyNotes, usageOf } from '../dialect';
import { originOf } from '../hosts';
import { amountAt, objectAt, objectsAt, textAt } from '../json-path';
import { createCallSorter } from '../reply/call-fragments';
import { readChatParts } from '../reply/chat-parts';
import { toChatMessages } from '../request/chat-messages';

function noteBill(notes: ReplyNotes, usage: JsonObject): void {
  const input = amountAt(usage, 'prompt_tokens') ?? 0;
  const completion = amountAt(usage, 'completion_tokens');
  const total = amountAt(usage, 'total_tokens');
  notes.usage = usageOf({
    input,
    // Some hosts count reasoning in the total alone.
    output: total === undefined ? completion : Math.max(completion ?? 0, total - input),
    cacheRead: amountAt(usage, 'prompt_tokens_details', 'cached_tokens') ?? amountAt(usage, 'prompt_cache_hit_tokens'),
    cacheWrite: amountAt(usage, 'prompt_tokens_details', 'cache_write_tokens'),
    reasoning: amountAt(usage, 'completion_tokens_details', 'reasoning_tokens'),
  });
  notes.reportedUsd = reportedUsdIn(usage) ?? notes.reportedUsd;
}

/** OpenRouter streams a block of reasoning in pieces, the signature last, and wants it back whole. */
function addDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const continues = last?.type === piece.type && last?.index === piece.index && piece.type !== 'reasoning.encrypted';
  if (!last || !continues || last.signature) {
    details.push({ ...piece });
    return;
  }
  const text = (textAt(last, field) ?? '') + (textAt(piece, field) ?? '');
  for (const [name, value] of Object.entries(piece)) if (value) last[name] = value;
  last[field] = text;
}

/** No SDK here: fragments have to be sorted before one sees them, and its streams cost more CPU than the engine. */
export const createDialect: CreateDialect = (model) => {
  const { hostname } = new URL(originOf(model));
  const isOpenAi = isOpenAiHost(hostname);
  const isDeepSeek = hostname === 'api.deepseek.com';
  return {
    async *stream({ baseURL, prompt, tools, maxOutputTokens, temperature }, send) {
      const functions = tools.map(({ name, description, inputSchema: parameters }) => ({
        type: 'function',
        function: { name, description, parameters },
      }));
      const body = {
        model: model.id,
        [capKey(isOpenAi)]: maxOutputTokens,
        temperature,
        messages: prompt.flatMap(toChatMessages),
        tools: functions.length > 0 ? functions : undefined,
        stream: true,
        stream_options: takesUsageOption(hostname) ? { include_usage: true } : undefined,
      };
      yield* readChatParts(await send(`${baseURL}/chat/completions`, stringifyJson(body)));
    },
    mayLeaveMarkup: true,
    callIds: isOpenAi ? /^.{1,40}$/ : /./,
    extraFields(message, kept, intact) {
      const fields: JsonObject = {};
      if (intact && kept?.details) fields.reasoning_details = kept.details;
      // Reasoning has no signature, so it survives a rewrite. DeepSeek needs the field even when empty; some hosts
      // refuse it.
      if (message.calls.length > 0 && (kept?.reasoningContent || isDeepSeek))
        fields.reasoning_content = kept ? message.reasoning : '';
      return { openaiCompatible: markValue(fields) };
    },
    reader(notes) {
      const details: JsonObject[] = [];
      const sortCall = createCallSorter();
      return (event) => {
        const delta = objectAt(event, 'choices', 0, 'delta');
        if (delta) delta.tool_calls = objectsAt(delta, 'tool_calls').flatMap(sortCall);
        for (const piece of objectsAt(delta, 'reasoning_details')) addDetail(details, piece);
        if (details.length > 0) notes.kept = { details };
        else if (textAt(delta, 'reasoning_content')) notes.kept = { reasoningContent: true };
        notes.finished ||= Boolean(textAt(event, 'choices', 0, 'finish_reason'));
        const usage = billIn(event, !!notes.finished);
        if (usage) noteBill(notes, usage);
      };
    },
    asEvents(body) {
      const message = objectAt(body, 'choices', 0, 'message');
      if (!message) return undefined;
      const delta = {
        ...message,
        tool_calls: objectsAt(message, 'tool_calls').map((call, index) => ({ ...call, index })),
      };
      return [{ ...body, choices: [{ delta, finish_reason: textAt(body, 'choices', 0, 'finish_reason') || 'stop' }] }];
    },
  };
};
