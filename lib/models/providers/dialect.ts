import type { LanguageModelV3, LanguageModelV3FunctionTool, SharedV3ProviderOptions } from '@ai-sdk/provider';
import type { JsonObject } from '../../core/json';
import type { AssistantMessage } from '../../core/messages';
import type { RealModel } from '../../core/model';
import type { Usage } from '../../core/money';

/** Both are always passed, so that the SDK reads neither from the environment. The key is a placeholder. */
interface SdkSettings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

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

/** All that differs between the APIs, once the SDK has done its part. */
export interface Dialect {
  open(settings: SdkSettings): LanguageModelV3;
  options?: SharedV3ProviderOptions;
  /** The ids of calls that the API takes back. */
  callIds: RegExp;
  /** Its servers may leave a model's reasoning and calls in the text, in the model's own markup. */
  mayLeaveMarkup?: boolean;
  /** Changes a tool before the SDK sees it. */
  tool?(tool: LanguageModelV3FunctionTool): LanguageModelV3FunctionTool;
  /** Changes the body that the SDK wrote. */
  body?(body: JsonObject, tools: LanguageModelV3FunctionTool[]): void;
  /**
   * Extra fields for a past message. `kept` is what this model's reply left, and `intact` that its signatures are
   * valid.
   */
  extraFields?(message: AssistantMessage, kept: JsonObject | undefined, intact: boolean): SharedV3ProviderOptions;
  /** Starts on one reply. The result sees each event before the SDK does, and may mend it. */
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
