import { InputError } from '../../../core/errors';
import { clip } from '../../../core/format';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../../core/json';
import { objectAt, objectsAt, textAt, timeAt } from '../fields';
import type { LoggedMessage, LoggedTurn, Sink, Stamps } from '../importer';
import { readUsage } from '../usage';
import { aiSdk } from './ai-sdk';
import { anthropic, cursor } from './anthropic';
import { type Dialect, typeOf } from './dialect';
import { gemini } from './gemini';
import { genAi } from './gen-ai';
import { langChain, langChainFields } from './langchain';
import { openAiChat } from './openai-chat';
import { openAiResponses } from './openai-responses';

/** The first that matches reads the message, so the plainest comes last. */
export const DIALECTS: readonly Dialect[] = [
  langChain,
  openAiResponses,
  genAi,
  aiSdk,
  anthropic,
  cursor,
  gemini,
  openAiChat,
];

export function isMessage(value: Json | undefined): value is JsonObject {
  return isJsonObject(value) && DIALECTS.some((dialect) => dialect.matches(value));
}

const USAGE_KEYS = [
  ...['usage', 'usage_metadata', 'usageMetadata', 'metadata.usage', 'llm_output.token_usage'],
  ...['response_metadata.token_usage', 'response_metadata.tokenUsage', 'response_metadata.usage'],
];
const MODEL_KEYS = ['model', 'modelVersion', 'model_version', 'modelId', 'metadata.model'];

const PROVIDER_KEYS = ['provider', 'custom_llm_provider', 'response_metadata.model_provider'];
/** Anthropic bills these steps of a reply on top of the reply's own counts. */
const SIDE_CALL = /^(?:advisor_message|compaction)$/;
/** Content of such a type may be a call or its result. */
const CALL_LIKE = /tool|call|function|\baction|^unknown$/i;

/** Of a message, or of the response that carries one. */
export function readStamps(value: Json | undefined): Stamps {
  const sideCalls = objectsAt(value, 'usage.iterations')
    .filter((step) => SIDE_CALL.test(typeOf(step)))
    .map((step) => ({ model: textAt(step, 'model'), usage: readUsage(step) }));
  return {
    replyId: textAt(value, 'id', 'responseId'),
    provider: textAt(value, ...PROVIDER_KEYS),
    sideCalls: sideCalls.length > 0 ? sideCalls : undefined,
    usage: readUsage(objectAt(value, ...USAGE_KEYS)),
    model: textAt(value, ...MODEL_KEYS, 'response_metadata.model_name', 'response_metadata.model'),
    endedAt: timeAt(value, 'timestamp'),
  };
}

/** Overwrites a message's stamps with each new one that is defined. */
export function stamp(message: Stamps, stamps: Stamps): void {
  for (const key of Object.keys(stamps) as (keyof Stamps)[])
    if (stamps[key] !== undefined) Reflect.set(message, key, stamps[key]);
}

export function extendTurn(turn: LoggedTurn, { text, reasoning, calls, role: _role, ...stamps }: LoggedTurn): void {
  turn.text += turn.text && text ? `\n${text}` : text;
  turn.reasoning += reasoning;
  for (const call of calls) turn.calls.push(call);
  stamp(turn, stamps);
}

interface MessageList {
  readonly messages: LoggedMessage[];
  /** The name of the most specific dialect seen so far. */
  format: string;
  /** An unreadable message is reported to the sink and skipped. */
  add(value: Json, place: string, stamps?: Stamps): void;
}

function readMessage(value: Json) {
  const dialect = isJsonObject(value) && DIALECTS.find((each) => each.matches(value));
  if (!dialect) throw new InputError(`it is not a message of a known kind: ${clip(stringifyJson(value), 80)}`);
  return { dialect, own: readStamps(langChainFields(value)), ...dialect.read(value) };
}

export function reportUnread(type: string, place: string, sink: Sink): void {
  const what = `content of the type "${clip(type, 40)}"`;
  if (CALL_LIKE.test(type)) sink.problem(place, `${what} was not understood, and may be a tool call`);
  else sink.leftOut(what);
}

export function createMessageList(sink: Sink): MessageList {
  const messages: LoggedMessage[] = [];

  function append(message: LoggedMessage, { splitsTurns }: Dialect): void {
    const last = messages.at(-1);
    const isSameTurn = splitsTurns && message.role === 'assistant' && last?.role === 'assistant';
    if (isSameTurn && !(last.text && message.text)) extendTurn(last, message);
    else messages.push(message);
  }

  const list: MessageList = {
    messages,
    format: openAiChat.name,
    add(value, place, stamps = {}) {
      try {
        const { dialect, own, messages: read, uncounted } = readMessage(value);
        if (dialect !== openAiChat) list.format = dialect.name;
        for (const kind of uncounted) reportUnread(kind, place, sink);
        // One bill cannot be split over several turns.
        if (read.filter(({ role }) => role === 'assistant').length > 1) own.usage = undefined;
        for (const { ...message } of read) {
          if (message.role === 'assistant') delete message.replay;
          const stamped: LoggedMessage = message;
          stamp(stamped, own);
          stamp(stamped, stamps);
          append(stamped, dialect);
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        sink.problem(place, error.message.replace(/^\[\d\]\.?/, ''));
      }
    },
  };
  return list;
}
