import { forEachLeaf } from '../core/json';
import type { AssistantMessage, Message } from '../core/messages';
import type { CountTokens } from '../core/ports';

/** A signature is the model's whole reasoning, encrypted, in base64 and inside an envelope. */
const SIGNATURE = { envelope: 300, charactersPerToken: 5.5, fewestCharactersPerToken: 2 };
/** One too short for that may point to reasoning that the provider kept. */
const SHORTEST_WHOLE_SIGNATURE = 128;
const KEPT_REASONING_TOKENS = 1024;

export function hasReasoning(message: Message | undefined): message is AssistantMessage {
  return message?.role === 'assistant' && (message.reasoning !== '' || message.replay !== undefined);
}

function signatureLength({ replay }: AssistantMessage): number {
  let length = 0;
  forEachLeaf(replay ?? null, (leaf, key) => {
    if (typeof leaf === 'string' && /signature|encrypted|redacted|^data$/i.test(key)) length += leaf.length;
  });
  return length;
}

/** For a turn whose bill we never saw. */
export function likelyReasoning(message: AssistantMessage, count: CountTokens): number {
  const sealed = (signatureLength(message) - SIGNATURE.envelope) / SIGNATURE.charactersPerToken;
  return Math.max(count(message.reasoning), sealed);
}

export function mostReasoning(message: AssistantMessage, countMost: CountTokens): number {
  const length = signatureLength(message);
  const isPointer = message.replay !== undefined && length < SHORTEST_WHOLE_SIGNATURE;
  const sealed = isPointer ? KEPT_REASONING_TOKENS : length / SIGNATURE.fewestCharactersPerToken;
  return Math.max(countMost(message.reasoning), sealed);
}
