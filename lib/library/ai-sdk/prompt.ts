import { textOf } from '../calls';
import { type PromptMessage, type ResultPart, SEND_BACK } from './sdk';

/** How one turn differs, for the model, from the SDK's own record of it. */
export interface TurnEdits {
  /** Came just before the reply. */
  nudge?: string;
  /** Results that were cut or refused, by call id. */
  outputs: Map<string, ResultPart['output']>;
}

export function textOfOutput(output: ResultPart['output']): string {
  if (output.type === 'execution-denied') return output.reason ?? 'Denied.';
  if (output.type !== 'content') return textOf(output.value);
  return output.value.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n');
}

export function textOfMessage({ content }: PromptMessage): string {
  if (typeof content === 'string') return content;
  const texts = content.flatMap((part) => {
    if (part.type === 'tool-call') return `${part.toolName} ${textOf(part.input)}`;
    if (part.type === 'tool-result') return textOfOutput(part.output);
    return 'text' in part ? part.text : [];
  });
  return texts.join('\n');
}

export function holdsFiles({ content }: PromptMessage): boolean {
  const isFile = (part: (typeof content)[number]) =>
    typeof part !== 'string' &&
    (part.type === 'file' ||
      (part.type === 'tool-result' &&
        part.output.type === 'content' &&
        part.output.value.some(({ type }) => type !== 'text')));
  return typeof content !== 'string' && content.some(isFile);
}

/** The results that follow the latest reply. */
export function latestResults(prompt: PromptMessage[]): ResultPart[] {
  return prompt
    .slice(prompt.findLastIndex(({ role }) => role === 'assistant') + 1)
    .flatMap((message) => (message.role === 'tool' ? message.content : []))
    .filter((part) => part.type === 'tool-result');
}

export const userMessage = (text: string): PromptMessage => ({ role: 'user', content: [{ type: 'text', text }] });

const isForModel = (part: object) => !('toolName' in part && part.toolName === SEND_BACK);

/**
 * The prompt as the model is to read it. A turn is known by a mark on its calls, which the SDK carries along, so the
 * edits hold when a `prepareStep` drops old messages, or a host uses one call id again and again.
 */
export function edited(prompt: PromptMessage[], turns: ReadonlyMap<unknown, TurnEdits>): PromptMessage[] {
  let turn: TurnEdits | undefined;
  const messages = prompt.flatMap((message): PromptMessage[] => {
    if (message.role === 'assistant') {
      turn = turns.get(message.content.find((part) => part.providerOptions?.reins)?.providerOptions?.reins?.turn);
      const reply = { ...message, content: message.content.filter(isForModel) };
      return turn?.nudge ? [userMessage(turn.nudge), reply] : [reply];
    }
    if (message.role !== 'tool') return [message];
    const content = message.content
      .filter(isForModel)
      .map((part) =>
        part.type === 'tool-result' ? { ...part, output: turn?.outputs.get(part.toolCallId) ?? part.output } : part,
      );
    return [{ ...message, content }];
  });
  return messages.filter(({ role, content }) => role === 'system' || content.length > 0);
}
