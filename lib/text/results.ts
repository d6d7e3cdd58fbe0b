import type { EventOf } from '../core/events';
import { isJsonObject, type Json, type JsonObject, parseStructure } from '../core/json';
import { WORDS } from './vocabulary';

/**
 * How a tool's result reads at a glance. `failed`: the call surely did not work. `bad-news`: it speaks of a failure,
 * which may be that of the thing that was looked up, such as a cancelled order or a line of a log.
 */
export type Tone = 'failed' | 'bad-news' | 'waiting' | 'empty' | 'fine';

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** A verdict comes first. Further on, the same words are only content. */
const OPENING = 160;
/** A status or an empty answer is no longer than this. */
const SHORT = 400;
const LONGEST_ERROR = 600;
const LONGEST_PARSED = 24_000;

const { results } = WORDS;
const EXIT_CODE =
  /^\W{0,3}(?:(?:process|command) (?:exited|finished) with )?(?:(?:exit|return)[ _]?(?:code|status)|(?<=with )code)\W{1,3}[1-9]|^traceback \(/i;
const HTTP_ERROR = /^[45]\d\d$/;

export const structureOf = (text: string) => (text.length <= LONGEST_PARSED ? parseStructure(text) : undefined);

function statesOf(structure: Json | undefined): string[] {
  if (!isJsonObject(structure)) return [];
  return Object.keys(structure).flatMap((key) => {
    const value = structure[key];
    const isState = typeof value === 'string' && results.stateKeys.has(key.toLowerCase());
    return isState ? value.slice(0, OPENING).replaceAll('_', ' ') : [];
  });
}

function hasErrorField(fields: JsonObject): boolean {
  const { ok, success, status, code, message, exit_code, exitCode } = fields;
  for (const key of results.errorKeys) if (fields[key]) return true;
  if (Number(exit_code ?? exitCode) || (ok ?? success) === false) return true;
  // A bare `code` may as well be a product's.
  return status === 'error' || HTTP_ERROR.test(`${status ?? (message && code)}`);
}

function saysFailed(text: string, structure: Json | undefined): boolean {
  if (structure) return isJsonObject(structure) && hasErrorField(structure);
  return (text.length <= LONGEST_ERROR && results.verdict.test(text)) || EXIT_CODE.test(text.slice(0, OPENING));
}

function speaksOfTrouble(text: string, structure: Json | undefined): boolean {
  if (structure) return statesOf(structure).some((state) => results.trouble.test(state) || results.ended.test(state));
  const opening = text.slice(0, OPENING).replace(/([a-z])([A-Z])/g, '$1 $2');
  return results.trouble.test(opening) || results.ended.test(opening.slice(0, `${opening} `.indexOf(' ')));
}

/** Work is under way, so asking again is polling. */
export function saysWaiting(text: string, structure: Json | undefined = structureOf(text)): boolean {
  if (statesOf(structure).some((state) => results.waitingState.test(state))) return true;
  return text.length <= SHORT && (results.waiting.test(text) || results.unfinished.test(text));
}

function holdsNothing(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (!isJsonObject(value)) return false;
  const fields = Object.values(value);
  const lists = fields.filter(Array.isArray);
  return fields.length === 0 || (lists.length > 0 && lists.every((list) => list.length === 0) && fields.length <= 4);
}

export function saysNothingFound(text: string): boolean {
  if (text.length > SHORT) return false;
  return isSilent(text) || results.nothingFound.test(text) || holdsNothing(parseStructure(text));
}

/** The call surely did not work. */
export const isFailure = ({ text, isError }: ToolResult): boolean => isError || saysFailed(text, structureOf(text));

/** `structure` is the text as JSON, for a caller that has already parsed it. */
export function toneOf({ text, isError }: ToolResult, structure: Json | undefined = structureOf(text)): Tone {
  if (isError || saysFailed(text, structure)) return 'failed';
  if (speaksOfTrouble(text, structure)) return 'bad-news';
  if (saysWaiting(text, structure ?? null)) return 'waiting';
  return saysNothingFound(text) || results.noEffect.test(text.slice(0, OPENING)) ? 'empty' : 'fine';
}

export const toneOfCall = ({ outcome, text }: Pick<EventOf<'call-finished'>, 'outcome' | 'text'>): Tone =>
  toneOf({ text, isError: outcome !== 'ok' });

/** The result says nothing at all, as many a command does when it works. */
export const isSilent = (text: string): boolean => ['', '{}', 'null'].includes(text.trim());

/** The result only says that something was done. */
export const acknowledges = (text: string): boolean =>
  text.length <= SHORT && results.done.test(text.slice(0, OPENING));

/** What was waited for has ended, well or badly. */
export const saysOver = (text: string): boolean => results.over.test(text.slice(0, SHORT));

export const saysMoreRemains = (text: string): boolean => results.moreRemains.test(text.slice(0, SHORT));

/** Most logs mark no errors, so a result that says that its call failed counts as one. */
export const hasFailed = ({ outcome, text }: Pick<EventOf<'call-finished'>, 'outcome' | 'text'>): boolean =>
  isFailure({ text, isError: outcome !== 'ok' });
