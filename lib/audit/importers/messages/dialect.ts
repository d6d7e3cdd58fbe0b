import type { JsonObject } from '../../../core/json';
import type { Conversation } from '../../../requests/wire';
import { objectsAt, textAt } from '../fields';

/** One provider's message format. It is detected for each message, because frameworks mix formats. */
export interface Dialect {
  name: string;
  matches(message: JsonObject): boolean;
  /** Throws an `InputError` when the message is malformed. */
  read(message: JsonObject): Conversation;
  /** One turn of the model is written as several messages in a row. */
  splitsTurns?: true;
}

export const typeOf = (part: JsonObject): string => textAt(part, 'type') ?? '';

export function hasPart(message: JsonObject, key: string, type: RegExp): boolean {
  return objectsAt(message, key).some((part) => type.test(typeOf(part)));
}

export function speakerOf(message: JsonObject): 'system' | 'user' | 'assistant' {
  const role = textAt(message, 'role');
  if (role === 'system' || role === 'developer') return 'system';
  return role === 'assistant' || role === 'model' ? 'assistant' : 'user';
}
