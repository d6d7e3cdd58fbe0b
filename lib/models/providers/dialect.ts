import type {
  LanguageModelV3FinishReason,
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { JsonObject } from '../../core/json';
import type { AssistantMessage } from '../../core/messages';
import type { RealModel } from '../../core/model';
import type { Usage } from '../../core/money';

interface WireRequest {
  baseURL: string;
  prompt: LanguageModelV3Message[];
  tools: LanguageModelV3FunctionTool[];
  maxOutputTokens: number;
  temperature?: number;
}

/** Sends a request, once, and gives its reply's events in the batches that arrive together. */
export type Send = (url: string, body: string) => Promise<AsyncGenerator<JsonObject[]>>;

export type ReplyPart =
  | Exclude<LanguageModelV3StreamPart, { type: 'finish' }>
  | { type: 'finish'; finishReason: LanguageModelV3FinishReason };

/** What one reply's events say that the SDK drops or gets wrong. */
export interface ReplyNotes {
  /** Set only once it is final. */
  usage?: Usage;
  reportedUsd?: number;
  /** The API's own mark of the end has come. */
  finished?: boolean;
  /** Kept in the message's `replay`, for `extraFields`. */
  kept?: JsonObject;
}

/** All that differs between the APIs. */
export interface Dialect {
  stream(request: WireRequest, send: Send): AsyncIterable<ReplyPart[]>;
  /** The ids of calls that the API takes back. */
  callIds: RegExp;
  /** Its servers may leave a model's reasoning and calls in the text, in the model's own markup. */
  mayLeaveMarkup?: boolean;
  /**
   * Extra fields for a past message. `kept` is what this model's reply left, and `intact` that its signatures are
   * valid.
   */
  extraFields?(message: AssistantMessage, kept: JsonObject | undefined, intact: boolean): SharedV3ProviderOptions;
  /** Starts on one reply. The result sees each event before `stream` does, and may mend it. */
  reader(notes: ReplyNotes): (event: JsonObject) => void;
  /** The events that a reply sent in one piece would have been. Undefined when it is no reply. Left out: it must stream. */
  asEvents?(body: JsonObject): JsonObject[] | undefined;
}

export type CreateDialect = (model: RealModel) => Dialect;

/** Undefined without a count of both sides. Some servers send zeros in place of one, and no request is empty. */
export function usageOf({ input, output, cacheRead = 0, cacheWrite = 0, reasoning = 0 }: Partial<Usage>) {
  if (!input || output === undefined) return undefined;
  const usage: Usage = { input, output };
  if (cacheRead) usage.cacheRead = Math.min(cacheRead, input);
  if (cacheWrite) usage.cacheWrite = Math.min(cacheWrite, input - (usage.cacheRead ?? 0));
  if (reasoning) usage.reasoning = Math.min(reasoning, output);
  return usage;
}
