import { InputError } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import { holdsTurn } from './edits';
import { resultsIn, textsBy } from './prompt';
import type { PromptMessage, Request } from './sdk';

type Asked = Pick<Request, 'prompt' | 'tools'>;

export const notYourRun = () =>
  new InputError("These settings are for one run. Call guard() for each, in an agent's prepareCall.");

const haveSameTexts = (one: PromptMessage[], other: PromptMessage[], ...roles: PromptMessage['role'][]) =>
  stringifyJson(textsBy(one, ...roles)) === stringifyJson(textsBy(other, ...roles));

/** Knows which chat a run belongs to. Any other chat on the same settings gets an error, and sees nothing of the run. */
export function createOwner() {
  let first: PromptMessage[] | undefined;
  /** The request that has no reply yet. The SDK's retries send these very objects again. */
  let unanswered: Asked | undefined;
  let latestTurn: string | undefined;
  /** The run began with calls that were approved, before any request. */
  let approvedIds: string[] = [];

  /** The same chat with more replies. This knows it after a `prepareStep` has dropped the calls, and so their marks. */
  function continues(prompt: PromptMessage[], from: PromptMessage[]): boolean {
    const hasGrown = textsBy(prompt, 'assistant').length > textsBy(from, 'assistant').length;
    return hasGrown && haveSameTexts(prompt, from, 'user', 'system');
  }

  function holdsApproved(prompt: PromptMessage[], from: PromptMessage[]): boolean {
    const task = textsBy(from, 'user').at(-1);
    const isAnswered = (id: string) => resultsIn(prompt).some(({ toolCallId }) => toolCallId === id);
    return approvedIds.every(isAnswered) && (task === undefined || textsBy(prompt, 'user').includes(task));
  }

  function owns({ prompt, tools }: Asked): boolean {
    if (!first) return true;
    if (latestTurn) return holdsTurn(prompt, latestTurn) || continues(prompt, first);
    if (unanswered) return prompt === unanswered.prompt || (!!tools && tools === unanswered.tools);
    return approvedIds.length > 0 && holdsApproved(prompt, first);
  }

  return {
    isTaken: () => first !== undefined,
    /** Whether a yes in these messages is about this run's calls. */
    approves(prompt: PromptMessage[]): boolean {
      if (latestTurn) return holdsTurn(prompt, latestTurn);
      return !unanswered && haveSameTexts(prompt, first ?? [], 'user');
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
