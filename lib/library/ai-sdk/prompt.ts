import type { ModelMessage } from 'ai';
import { draw } from '../../core/random';
import { textOf } from '../calls';
import type { HistoryMessage } from '../types';
import type { PromptMessage, ResultPart } from './sdk';

/** A tool's `execute` is given the program's messages, which read the same as the prompt that is made of them. */
export const asPrompt = (messages: ModelMessage[]) =>
  messages.map(({ content, ...message }) => ({
    ...message,
    content: typeof content === 'string' && message.role !== 'system' ? [{ type: 'text', text: content }] : content,
  })) as PromptMessage[];

/** So that a new screenshot is no repeat. In letters, since the loop guards ignore what looks like a hash. */
function fingerprintOf(file: object): string {
  const digits = draw(0, textOf(file)).toString(16).slice(2);
  return digits.replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));
}

export function textOfOutput(output: ResultPart['output']): string {
  if (output.type === 'execution-denied') return output.reason ?? 'Denied.';
  if (output.type !== 'content') return textOf(output.value);
  return output.value
    .map((part) => (part.type === 'text' ? part.text : `[${part.type} ${fingerprintOf(part)}]`))
    .join('\n');
}

/** The output as the monitor takes it: its text, or an `Error` if the call failed. */
export function resultOfOutput(output: ResultPart['output']): string | Error {
  const worked = output.type === 'text' || output.type === 'json' || output.type === 'content';
  return worked ? textOfOutput(output) : new Error(textOfOutput(output));
}

export function textOfMessage({ content }: PromptMessage): string {
  if (typeof content === 'string') return content;
  return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

export const textsBy = (prompt: PromptMessage[], ...roles: PromptMessage['role'][]): string[] =>
  prompt.flatMap((message) => (roles.includes(message.role) ? textOfMessage(message) : []));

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

export const nudgeMessage = (text: string): PromptMessage => ({
  role: 'user',
  content: [{ type: 'text', text }],
  providerOptions: { reins: { nudge: true } },
});

const isNudge = (message?: PromptMessage) => message?.providerOptions?.reins?.nudge === true;

/** The chat so far. `system` also takes what is only to be counted: reasoning, nudges and what they answered. */
export function readChat(prompt: PromptMessage[]): { system: string; history: HistoryMessage[] } {
  const system: string[] = [];
  const history: HistoryMessage[] = [];
  const inputs = new Map<string, unknown>();
  prompt.forEach((message, index) => {
    const { role } = message;
    const text = textOfMessage(message);
    const wasSentBack = role === 'assistant' && isNudge(prompt[index + 1]);
    if (role === 'system' || isNudge(message) || wasSentBack) system.push(text);
    else if (role === 'user' || (role === 'assistant' && text)) history.push({ role, text });
    for (const part of role === 'system' ? [] : message.content) {
      if (part.type === 'reasoning') system.push(part.text);
      if (part.type === 'tool-call') inputs.set(part.toolCallId, part.input);
      if (part.type !== 'tool-result') continue;
      const { toolName: name, toolCallId, output } = part;
      history.push({ role: 'tool', name, arguments: inputs.get(toolCallId), result: resultOfOutput(output) });
    }
  });
  return { system: system.join('\n\n'), history };
}

/** The calls that the last message says yes to, through the SDK's own `needsApproval` or `toolApproval`. */
export function approvedCalls(messages: ModelMessage[]) {
  const last = messages.at(-1);
  const answers = last?.role === 'tool' ? last.content : [];
  const approvals = answers.flatMap((part) =>
    part.type === 'tool-approval-response' && part.approved ? part.approvalId : [],
  );
  if (approvals.length === 0) return [];
  const parts = messages.flatMap(({ role, content }) =>
    role === 'assistant' && typeof content !== 'string' ? content : [],
  );
  const calls = parts.filter((part) => part.type === 'tool-call');
  return parts
    .filter((part) => part.type === 'tool-approval-request' && approvals.includes(part.approvalId))
    .flatMap(
      (request) => calls.findLast((call) => 'toolCallId' in request && call.toolCallId === request.toolCallId) ?? [],
    )
    .filter(({ providerExecuted }) => !providerExecuted);
}
