import { isJsonObject, type Json } from '../../../core/json';
import { readAnthropicMessages } from '../../../requests/anthropic';
import { has, listAt, objectAt, resultText, unwrap } from '../fields';
import { type Dialect, hasPart, speakerOf, typeOf } from './dialect';

/** The provider's own tools and MCP tools have block types of their own, with the same fields. */
function plainBlock(block: Json): Json {
  if (!isJsonObject(block)) return block;
  const type = typeOf(block);
  if (type.endsWith('tool_use')) return { ...block, type: 'tool_use', input: unwrap(block.input) ?? {} };
  return type.endsWith('tool_result') ? { ...block, type: 'tool_result', content: resultText(block.content) } : block;
}

export const anthropic: Dialect = {
  name: 'Anthropic',
  matches: (message) =>
    has(message, 'role') &&
    !listAt(message, 'tool_calls')?.length &&
    hasPart(message, 'content', /tool_use$|tool_result$|thinking$/),
  read: (message) =>
    readAnthropicMessages([{ role: speakerOf(message), content: listAt(message, 'content')?.map(plainBlock) }], ''),
};

/** Cursor's transcripts have the same blocks, with the role outside the message. */
export const cursor: Dialect = {
  name: 'Cursor',
  matches: (line) => has(line, 'role') && !has(line, 'content') && listAt(line, 'message.content') !== undefined,
  read: (line) => anthropic.read({ ...objectAt(line, 'message'), role: line.role ?? null }),
};
