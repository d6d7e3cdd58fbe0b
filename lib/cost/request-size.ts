import { byteLength } from '../core/bytes';
import { forEachLeaf, stringifyJson } from '../core/json';
import type { AssistantMessage, Context, Message } from '../core/messages';
import type { CountTokens } from '../core/ports';
import type { ToolSpec } from '../core/tool';
import type { Framing, Rules } from './framing/framing';

/** A signature is the model's whole reasoning, encrypted, in base64 and inside an envelope. */
const SIGNATURE = { envelope: 300, charactersPerToken: 5.5, fewestCharactersPerToken: 2 };
/** A shorter signature may only be an id of reasoning that the provider has stored. */
const SHORTEST_WHOLE_SIGNATURE = 128;
const KEPT_REASONING_TOKENS = 1024;

function hasReasoning(message: Message | undefined): message is AssistantMessage {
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
function likelyReasoning(message: AssistantMessage, count: CountTokens): number {
  const sealed = (signatureLength(message) - SIGNATURE.envelope) / SIGNATURE.charactersPerToken;
  return Math.max(count(message.reasoning), sealed);
}

function mostReasoning(message: AssistantMessage, countMost: CountTokens): number {
  const length = signatureLength(message);
  const isPointer = message.replay !== undefined && length < SHORTEST_WHOLE_SIGNATURE;
  const sealed = isPointer ? KEPT_REASONING_TOKENS : length / SIGNATURE.fewestCharactersPerToken;
  return Math.max(countMost(message.reasoning), sealed);
}

/** The size of what comes before the messages. */
export interface Head {
  opening: number;
  tools: number;
}

/** Sizes a head again only when the system prompt or the tools change. */
export function headSizer(framing: Framing): (context: Context) => Head {
  let last: (Pick<Context, 'system' | 'tools'> & { head: Head }) | undefined;
  return ({ system, tools }) => {
    if (last?.system !== system || last.tools !== tools) {
      const hasTools = tools.length > 0;
      last = {
        system,
        tools,
        head: { opening: framing.opening(system, hasTools), tools: hasTools ? framing.tools(tools) : 0 },
      };
    }
    return last.head;
  };
}

/** Token counts for the first so many messages of a history. */
export interface Total {
  likely: number;
  /** Reasoning sent back since the user last spoke. Providers drop what is older. */
  reasoning: number;
  /** With all reasoning, which some models keep. */
  most: number;
  turnCalls: number;
}

export const NO_MESSAGES: Total = { likely: 0, reasoning: 0, most: 0, turnCalls: 0 };

/** Covers a template that wraps a message in a few more tokens than we think. */
const MESSAGE_SLACK = 16;

/** A template may write tools as ASCII JSON, where a Chinese character takes six bytes in place of three. */
function escapesIn(tools: readonly ToolSpec[]): number {
  const json = stringifyJson(tools);
  return (byteLength(json) - json.length) * 1.5;
}

/** Sizes each part of a request twice: as it is likely to be billed, and at the most. */
export function createSizer(rules: Rules, count: CountTokens, billedOutput: WeakMap<Message, number>) {
  const [countLikely, countMost] = [rules.likely(count), rules.most(count)];
  const likely = rules.frame(countLikely);
  const most = (rules.frameAtMost ?? rules.frame)(countMost);
  const mostHead = headSizer({ ...most, tools: (tools) => most.tools(tools) + escapesIn(tools) });

  function reasoningOf(message: Message): { likely: number; most: number } {
    if (rules.billsReasoning === 'never' || !hasReasoning(message)) return { likely: 0, most: 0 };
    const output = billedOutput.get(message);
    if (output === undefined)
      return { likely: likelyReasoning(message, countLikely), most: mostReasoning(message, countMost) };
    const visible = likely.message(message, message.calls.length);
    return { likely: Math.max(0, output - visible), most: Math.max(output, countMost(message.reasoning)) };
  }

  return {
    likelyHead: headSizer(likely),
    mostHead(context: Context): number {
      const { opening, tools } = mostHead(context);
      return opening + tools + rules.slack.always + (tools > 0 ? rules.slack.withTools : 0);
    },
    add(total: Total, message: Message): Total {
      const turnCalls = message.role === 'assistant' ? message.calls.length : total.turnCalls;
      const reasoning = reasoningOf(message);
      const billedAgain = rules.billsReasoning === 'always' ? reasoning.likely : 0;
      return {
        likely: total.likely + likely.message(message, turnCalls),
        reasoning: message.role === 'user' ? 0 : total.reasoning + billedAgain,
        most: total.most + most.message(message, turnCalls) + reasoning.most + MESSAGE_SLACK,
        turnCalls,
      };
    },
  };
}
