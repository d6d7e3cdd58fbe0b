import type { Json, JsonObject } from '../../core/json';
import type { ToolCall } from '../../core/messages';
import type { Api } from '../../core/providers';
import type { RequestBody } from '../../requests/wire';
import type { Refusal } from '../refusal';

/** A reply as far as it has come. */
export interface Reply {
  id?: string;
  text: string;
  reasoning: string;
  /** By their place in the reply. */
  calls: Map<Json | undefined, ToolCall>;
  /** As the API wrote it. */
  usage?: JsonObject;
  /** From here on nothing reaches the client until the guards have judged the reply. */
  isHeld: boolean;
  isFinished: boolean;
  cutOff: boolean;
}

/** What a request says about its reply. */
export interface Terms {
  /** The client's own output cap. */
  cap?: number;
  /** The lowest cap that the API takes with this request. */
  leastCap?: number;
  /** How many replies it asks for, each up to the cap. */
  copies?: number;
  /** The stored reply that the request follows, in place of a history. */
  previousId?: string;
}

/** All that differs between the APIs that the proxy relays. */
export interface WireApi {
  name: Api;
  /** The key of a request that holds its history. */
  historyKey: string;
  read(body: JsonObject): RequestBody;
  /** The id of the call that an item of the history answers. */
  answeredId(item: Json): string | undefined;
  /** Throws a `Refusal` for a request that could not be guarded. */
  terms(body: JsonObject): Terms;
  /** The fields that lower the output cap. */
  capFields(body: JsonObject, cap: number, host: string): JsonObject;
  /** The fields that ask for a bill, where the client has not. */
  usageFields?(body: JsonObject, host: string): JsonObject | undefined;
  /** Starts on one reply. The result takes each event of a stream, or else the whole body. */
  reader(reply: Reply): (event: JsonObject) => void;
  errorBody(refusal: Refusal): JsonObject;
  /** Goes before the data of an error in a stream. */
  errorEvent: string;
  keepAlive: string;
}

export const openAiError = ({ message, status, code }: Refusal) => ({
  error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param: null, code },
});

export const SSE_COMMENT = ': waiting\n\n';
