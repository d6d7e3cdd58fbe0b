import type { ModelMessage } from 'ai';
import { mediaName } from '../../core/media';
import { toText } from '../calls';
import type { HistoryMessage, Reply } from '../types';
import type { Finish, PromptMessage, ReplyPart, ResultPart } from './sdk';

/** A tool's `execute` is given the program's messages, which read the same as the prompt that is made of them. */
export const asPrompt = (messages: ModelMessage[]) =>
  messages.map(({ content, ...message }) => ({
    ...message,
    content: typeof content === 'string' && message.role !== 'system' ? [{ type: 'text', text: content }] : content,
  })) as PromptMessage[];

export function outputText(output: ResultPart['output']): string {
  if (output.type === 'execution-denied') return output.reason ?? 'Denied.';
  if (output.type !== 'content') return toText(output.value);
  return output.value
    .map((part) => (part.type === 'text' ? part.text : `[${part.type} ${mediaName(toText(part))}]`))
    .join('\n');
}

/** The output as the monitor takes it: its text, or an `Error` if the call failed. */
export function readOutput(output: ResultPart['output']): string | Error {
  const worked = output.type === 'text' || output.type === 'json' || output.type === 'content';
  return worked ? outputText(output) : new Error(outputText(output));
}

function messageText({ content }: PromptMessage): string {
  if (typeof content === 'string') return content;
  return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

export const textsBy = (prompt: PromptMessage[], ...roles: PromptMessage['role'][]): string[] =>
  prompt.flatMap((message) => (roles.includes(message.role) ? messageText(message) : []));

export const resultsIn = (prompt: PromptMessage[]): ResultPart[] =>
  prompt
    .flatMap((message) => (message.role === 'tool' ? message.content : []))
    .filter((part) => part.type === 'tool-result');

/** The results that follow the latest reply. */
export const latestResults = (prompt: PromptMessage[]): ResultPart[] =>
  resultsIn(prompt.slice(prompt.findLastIndex(({ role }) => role === 'assistant') + 1));

function isFile(part: Exclude<PromptMessage['content'], string>[number]): boolean {
  if (part.type !== 'tool-result') return part.type === 'file';
  return part.output.type === 'content' && part.output.value.some(({ type }) => type !== 'text');
}

export const holdsFiles = ({ content }: PromptMessage): boolean => typeof content !== 'string' && content.some(isFile);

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
    const text = messageText(message);
    const wasSentBack = role === 'assistant' && isNudge(prompt[index + 1]);
    if (role === 'system' || isNudge(message) || wasSentBack) system.push(text);
    else if (role === 'user' || (role === 'assistant' && text)) history.push({ role, text });
    for (const part of role === 'system' ? [] : message.content) {
      if (part.type === 'reasoning') system.push(part.text);
      if (part.type === 'tool-call') inputs.set(part.toolCallId, part.input);
      if (part.type !== 'tool-result') continue;
      const { toolName: name, toolCallId, output } = part;
      history.push({ role: 'tool', name, arguments: inputs.get(toolCallId), result: readOutput(output) });
    }
  });
  return { system: system.join('\n\n'), history };
}

export const joinText = (content: ReplyPart[], type: 'text' | 'reasoning'): string =>
  content.map((part) => (part.type === type ? part.text : '')).join('');

/** A reply as the monitor takes it, without the calls that are left to run. */
export function readReply(content: ReplyPart[], { inputTokens, outputTokens }: Finish['usage']): Reply {
  const { total: input, cacheRead, cacheWrite } = inputTokens;
  const { total: output, reasoning } = outputTokens;
  const calls = content.filter((part) => part.type === 'tool-call');
  const results = content.filter((part) => part.type === 'tool-result');
  return {
    text: joinText(content, 'text'),
    reasoning: joinText(content, 'reasoning'),
    // No request is empty, so a zero says that the host sent no count.
    usage: input && output !== undefined ? { input, output, cacheRead, cacheWrite, reasoning } : undefined,
    providerCalls: results.map(({ toolName, toolCallId, result, isError }) => ({
      name: toolName,
      arguments: calls.find((call) => call.toolCallId === toolCallId)?.input,
      result: isError ? new Error(toText(result)) : result,
    })),
  };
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
