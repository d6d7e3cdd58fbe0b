import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { unmarkValue } from '../../core/big-integers';
import { plural } from '../../core/format';
import { copyJson, isJsonObject, type Json, parseJson, sortedJson, stringifyJson } from '../../core/json';

function leftOut(what: string, mimeType: string | undefined, base64: string): string {
  const bytes = Math.floor((base64.length * 3) / 4) - (base64.slice(-2).split('=').length - 1);
  return `[${what} (${mimeType ?? 'of no stated type'}, ${plural(bytes, 'byte')}), which cannot be shown as text.]`;
}

function textOfBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
      return leftOut('An image', block.mimeType, block.data);
    case 'audio':
      return leftOut('Audio', block.mimeType, block.data);
    case 'resource_link':
      return `[A link to ${block.name}: ${block.uri}]${block.description ? ` ${block.description}` : ''}`;
    case 'resource': {
      const { resource } = block;
      const what = `The resource ${resource.uri}`;
      return 'text' in resource ? `[${what}]\n${resource.text}` : leftOut(what, resource.mimeType, resource.blob);
    }
  }
}

function blockEquals(block: ContentBlock | undefined, value: Json): boolean {
  const json = sortedJson(value);
  if (block?.type !== 'text') return sortedJson(copyJson(block ?? null)) === json;
  const parsed = parseJson(block.text);
  return block.text === value || (parsed !== undefined && sortedJson(parsed) === json);
}

/** The Python SDK gives each item of a list a block of its own, and none to a null. */
const itemsOf = (value: Json): Json[] =>
  Array.isArray(value) ? value.flatMap(itemsOf) : value === null ? [] : [value];

function isRepeatedIn(content: ContentBlock[], value: Json): boolean {
  if (content.some((block) => blockEquals(block, value))) return true;
  const items = itemsOf(value);
  return (
    items.length > 0 && items.length === content.length && items.every((item, at) => blockEquals(content[at], item))
  );
}

/** Undoes the `{ "result": … }` that SDKs wrap around other values. A number keeps a key that says what it is. */
function unwrapped(structured: Json): Json {
  const [only, ...others] = isJsonObject(structured) ? Object.entries(structured) : [];
  if (!only || others.length > 0) return structured;
  const [key, value] = only;
  return key === 'result' || typeof value === 'string' || typeof value === 'object' ? value : structured;
}

/** A result as the model reads it. What is not text is described. */
export function textOfResult({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(textOfBlock);
  if (structuredContent === undefined) return parts.join('\n');
  // Servers are asked to send structured content as text too. Twice, it would be paid for twice.
  const structured = copyJson(unmarkValue(structuredContent));
  const isRepeat = isRepeatedIn(content, structured) || isRepeatedIn(content, unwrapped(structured));
  return [...parts, ...(isRepeat ? [] : [stringifyJson(structured)])].join('\n');
}
