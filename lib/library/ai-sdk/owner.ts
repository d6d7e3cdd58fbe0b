import { InputError } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import { holdsTurn } from './edits';
import { textsBy } from './prompt';
import type { PromptMessage, Request } from './sdk';

type Asked = Pick<Request, 'prompt' | 'tools'>;

export const notYourRun = () =>
  new InputError("These settings are for one run. Call guard() for each, in an agent's prepareCall.");

/** Tells the chat that a run belongs to from any other, which must never get a word of it. */
export function createOwner() {
  let first: PromptMessage[] | undefined;
  /** The request that has no reply yet. The SDK's retries send these very objects again. */
  let unanswered: Asked | undefined;
  let latestTurn: string | undefined;
  /** The run began with calls that were approved, before any request. */
  let approvedIds: string[] = [];

  /** For a `prepareStep` that drops the calls, and their marks with them. */
  function goesOn(prompt: PromptMessage[], from: PromptMessage[]): boolean {
    const said = (messages: PromptMessage[]) => stringifyJson(textsBy(messages, 'user', 'system'));
    return said(prompt) === said(from) && textsBy(prompt, 'assistant').length > textsBy(from, 'assistant').length;
  }

  function holdsApproved(prompt: PromptMessage[], from: PromptMessage[]): boolean {
    const parts = prompt.flatMap((message) => (message.role === 'tool' ? message.content : []));
    const task = textsBy(from, 'user').at(-1);
    const isAnswered = (id: string) => parts.some((part) => part.type === 'tool-result' && part.toolCallId === id);
    return approvedIds.every(isAnswered) && (task === undefined || textsBy(prompt, 'user').includes(task));
  }

  function owns({ prompt, tools }: Asked): boolean {
    if (!first) return true;
    if (latestTurn) return holdsTurn(prompt, latestTurn) || goesOn(prompt, first);
    if (unanswered) return prompt === unanswered.prompt || (!!tools && tools === unanswered.tools);
    return approvedIds.length > 0 && holdsApproved(prompt, first);
  }

  return {
    isTaken: () => first !== undefined,
    /** Whether a yes in these messages is about this run's calls. */
    approves(prompt: PromptMessage[]): boolean {
      if (latestTurn) return holdsTurn(prompt, latestTurn);
      return !unanswered && stringifyJson(textsBy(prompt, 'user')) === stringifyJson(textsBy(first ?? [], 'user'));
    },
    requested(request: Asked): void {
      if (!owns(request)) throw notYourRun();
      first ??= request.prompt;
      unanswered = request;
    },
    resumed(prompt: PromptMessage[], ids: string[]): void {
      first = prompt;
      approvedIds = ids;
    },
    /** Gives the mark by which the next request is known. */
    replied(): string {
      latestTurn = crypto.randomUUID();
      return latestTurn;
    },
  };
}
