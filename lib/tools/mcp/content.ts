import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { unmarkValue } from '../../core/big-integers';
import { plural } from '../../core/format';
import { stringifyJson } from '../../core/json';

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

function sameJson(text: string, json: string): boolean {
  return text.replace(/\s/g, '') === json.replace(/\s/g, '');
}

/** A result as the model reads it. What is not text is described. */
export function textOfResult({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(textOfBlock);
  // Servers are asked to send structured content as text too. Twice, it would be paid for twice.
  const structured = structuredContent === undefined ? undefined : stringifyJson(unmarkValue(structuredContent));
  if (structured && !parts.some((part) => sameJson(part, structured))) parts.push(structured);
  return parts.join('\n');
}
