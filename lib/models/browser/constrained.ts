// Tool calls for a model whose chat template has no place for them: a JSON schema holds its reply to one call or an answer.
import { type JsonObject, readJson, stringifyJson } from '../../core/json';
import type { ChatDelta, ChatMessage, ChatRequest, ChatTool } from './chat';

/** It shows no call of a real tool, since a small model copies whichever it is shown. */
const HOW_TO_REPLY = [
  'Reply with one JSON object.',
  'To use a tool: {"tool": NAME, "arguments": ARGUMENTS}',
  'When you have the result, tell the user: {"answer": TEXT}',
].join('\n');

/** Without this after each result, SmolLM2 repeats even a call that succeeded. */
const REMINDER = 'Reply with {"answer": TEXT} if you can, or else use a tool.';

const objectOf = (properties: JsonObject) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

function callSchema({ function: { name, parameters } }: ChatTool, index: number): JsonObject {
  // A reference starts from the root, which is now the whole reply's schema.
  const moved = stringifyJson(parameters).replaceAll('"$ref":"#', `"$ref":"#/anyOf/${index}/properties/arguments`);
  return objectOf({ tool: { const: name }, arguments: readJson(moved) });
}

/** Calls and results as plain turns. Many templates insist that the user and the model take turns. */
function plainTurns(messages: ChatMessage[], answersInJson: boolean): ChatMessage[] {
  const toolOfCall = new Map<string | undefined, string>();
  const turns: ChatMessage[] = [];

  function add(role: string, content: string): void {
    const last = turns.at(-1);
    if (last?.role === role) last.content += `\n\n${content}`;
    else turns.push({ role, content });
  }

  for (const { role, content, tool_calls: calls = [], tool_call_id: callId } of messages) {
    const text = content ?? '';
    for (const { id, function: call } of calls) {
      toolOfCall.set(id, call.name);
      add(role, `{"tool": ${stringifyJson(call.name)}, "arguments": ${call.arguments}}`);
    }
    if (calls.length > 0) continue;
    if (role === 'tool') {
      add('user', `Result of ${toolOfCall.get(callId)}: ${text}`);
      if (answersInJson) add('user', REMINDER);
    } else add(role, role === 'assistant' && answersInJson ? `{"answer": ${stringifyJson(text)}}` : text);
  }
  return turns;
}

export function constrain({ messages, tools = [], ...rest }: ChatRequest): ChatRequest {
  if (tools.length === 0) return { ...rest, messages: plainTurns(messages, false) };
  const listing = tools.map((tool) => stringifyJson(tool.function)).join('\n');
  const guide = { role: 'system', content: `You can use these tools:\n${listing}\n\n${HOW_TO_REPLY}` };
  const afterSystem = messages.findIndex(({ role }) => role !== 'system');
  const schema = { anyOf: [...tools.map(callSchema), objectOf({ answer: { type: 'string' } })] };
  return {
    ...rest,
    messages: plainTurns(messages.toSpliced(afterSystem, 0, guide), true),
    response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } },
  };
}

const CALL = /^\s*\{\s*"tool"\s*:\s*"(?<name>[^"]*)"\s*,\s*"arguments"\s*:\s*(?<rest>\{.*)/s;
/** As far as its last whole escape. */
const ANSWER = /^\s*\{\s*"answer"\s*:\s*"((?:[^"\\]|\\u[\da-fA-F]{4}|\\[^u])*)/;

/** Turns the pieces of a constrained reply into those of an ordinary one, as they come. */
export function createReplyReader(): (piece: string) => ChatDelta {
  let written = '';
  let passedOn = 0;

  function newPart(whole: string): string {
    const part = whole.slice(passedOn);
    passedOn = whole.length;
    return part;
  }

  return (piece) => {
    written += piece;
    const { name, rest } = CALL.exec(written)?.groups ?? {};
    if (rest === undefined) return { content: newPart(readJson<string>(`"${ANSWER.exec(written)?.[1] ?? ''}"`)) };
    const isFirst = passedOn === 0;
    // The latest brace may be the one that closes the reply.
    const part = newPart(rest.trimEnd().replace(/\}$/, '').trimEnd());
    return { tool_calls: [{ index: 0, function: { ...(isFirst && { name }), arguments: part } }] };
  };
}
