import type { AssistantMessage, Message } from '../../core/messages';
import { draw } from '../../core/random';
import type { ToolSpec } from '../../core/tool';

export const noVocabulary = (name: string) => Promise.reject(new Error(`no vocabulary for ${name}`));

export const GET_ORDER: ToolSpec = {
  name: 'get_order',
  description: 'Fetch one order by its id.',
  parameters: { type: 'object', properties: { id: { type: 'string', description: 'The id.' } }, required: ['id'] },
};

export function exchange(result: string, reply: Partial<AssistantMessage> = {}): Message[] {
  const calls = [{ id: 'c1', name: 'get_order', input: '{"id":"A-1042"}' }];
  return [
    { role: 'assistant', text: '', reasoning: '', calls, ...reply },
    { role: 'tool', callId: 'c1', name: 'get_order', text: result, isError: false },
  ];
}

export function base64Of(bytes: number): string {
  return btoa(Array.from({ length: bytes }, (_, at) => String.fromCharCode(draw(1, at) * 256)).join(''));
}
