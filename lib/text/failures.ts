import { asText, forEachLeaf, isJsonObject, type JsonObject } from '../core/json';
import { isFailure, saysNothingFound, structureOf, type ToolResult } from './results';
import { overlap, stemOf, termsOf } from './terms';
import type { Profile } from './tool-profile';
import { WORDS } from './vocabulary';
import { wordsOf } from './words';

/** Why a call failed, grouped by what would fix it. After a `timeout` the call may have done its work all the same. */
export type Cause = 'missing-input' | 'forbidden' | 'final' | 'absent' | 'timeout' | 'transient' | 'unknown';

export interface Failure {
  cause: Cause;
  /** The fields of a structured error, whether or not they are wrapped in `error`. Empty for one in prose. */
  fields: JsonObject;
  /** The start of what it says, without the keys. */
  prose: string;
}

const LONGEST_PROSE = 600;

const { failures } = WORDS;

function proseOf(fields: JsonObject): string {
  const parts: string[] = [];
  forEachLeaf(fields, (leaf) => parts.push(asText(leaf)));
  return parts.join(' ').replaceAll('_', ' ');
}

/** The first that fits wins: a cause that a retry cannot fix outranks a polite "try again". */
function causeOf(fields: JsonObject, prose: string): Cause {
  const { missingFields, permissionRequired, recoverable, retryable, retryAfter } = fields;
  if (Array.isArray(missingFields) && missingFields.length > 0) return 'missing-input';
  if (permissionRequired || failures.forbidden.test(prose)) return 'forbidden';
  if (failures.missingInput.test(prose)) return 'missing-input';
  if (recoverable === false || failures.final.test(prose)) return 'final';
  if (failures.absent.test(prose)) return 'absent';
  if (failures.timeout.test(prose)) return 'timeout';
  const isMarkedTransient = (recoverable ?? retryable) === true || retryAfter !== undefined;
  return isMarkedTransient || failures.transient.test(prose) || failures.dropped.test(prose) ? 'transient' : 'unknown';
}

export function readFailure(text: string): Failure {
  const structure = structureOf(text);
  const whole = isJsonObject(structure) ? structure : undefined;
  const fields = isJsonObject(whole?.error) ? whole.error : (whole ?? {});
  const prose = (whole ? proseOf(fields) : text).slice(0, LONGEST_PROSE);
  return { cause: causeOf(fields, prose), fields, prose };
}

/** From a tool that fetches one thing, "not found" is a failure too. From a search it is an answer. */
export function isFailureOf(tool: Profile | undefined, result: ToolResult): boolean {
  if (isFailure(result)) return true;
  // A test report may well say that something was not found.
  const fetchesOne = tool?.reads && !tool.finds && tool.verb !== 'test';
  return !!fetchesOne && saysNothingFound(result.text) && failures.absent.test(result.text);
}

/** No answer came back, so nobody knows whether the call did its work. */
export const saysNoAnswer = (text: string): boolean =>
  [failures.timeout, failures.dropped, failures.aborted].some((sign) => sign.test(text)) && !failures.unsent.test(text);

const VAGUE = new Set([...failures.vagueWords].map(stemOf));

/** Whether an error says more than that something failed. Echoing the call's `input` or its tool's name says nothing. */
export function givesCause({ cause, prose }: Failure, input: string, nameTerms: ReadonlySet<string>): boolean {
  if (cause !== 'transient' && cause !== 'unknown') return true;
  const echoed = new Set(wordsOf(input));
  const isSubject = (word: string) => echoed.has(word) || overlap(termsOf(word), nameTerms) > 0;
  // "Invalid order" gives a cause, and "Invalid request" does not.
  if (isSubject(/\b(?:invalid|bad|wrong|no) (\w+)/.exec(prose.toLowerCase())?.[1] ?? '')) return true;
  return wordsOf(prose.replace(failures.vaguePhrases, ' ')).some((word) => {
    if (word.length < 2 || /^\d/.test(word) || WORDS.terms.stopWords.has(word)) return false;
    return !VAGUE.has(stemOf(word)) && !isSubject(word);
  });
}
