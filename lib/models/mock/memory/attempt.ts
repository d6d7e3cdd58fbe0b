import type { JsonObject } from '../../../core/json';
import type { Profile } from '../../../text/tool-profile';
import type { Condition } from '../vocabulary';

/** A call and what came of it. */
export interface Attempt {
  name: string;
  input: string;
  /** Undefined when the input was no JSON object. */
  args?: JsonObject;
  /** Undefined when there is no such tool. */
  tool?: Profile;
  text: string;
  signs: Condition[];
}

export const shows = (attempt: Attempt, ...signs: Condition[]): boolean =>
  signs.some((sign) => attempt.signs.includes(sign));

export const isSetback = (attempt: Attempt): boolean => shows(attempt, 'failed', 'empty', 'empty-with-advice');
