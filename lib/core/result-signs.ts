import { isJsonObject, type Json, parseStructure } from './json';

/** A status or an empty answer is short. In a long result the same words are only content. */
const SHORT = 400;

const WAITING =
  /\b(?:pending|queued|in[ _-]progress|processing|running|building|deploying|not ready|not yet (?:ready|done|finished))\b|处理中|进行中|排队|等待中|运行中|尚未完成/i;

/** The result says that work is under way, so asking again is polling. */
export function saysWaiting(text: string): boolean {
  return text.length <= SHORT && WAITING.test(text);
}

const NOTHING =
  /\b(?:no|0|zero) (?:\w+ )?(?:results?|match(?:es)?|hits?|items?|records?|documents?|rows?)\b|\bnothing (?:was )?(?:found|match)|\bnot found\b|没有(?:找到|结果|匹配)|未找到|无结果/i;

function holdsNothing(value: Json): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (!isJsonObject(value)) return false;
  const fields = Object.values(value);
  const lists = fields.filter(Array.isArray);
  return fields.length === 0 || (lists.length > 0 && lists.every((list) => list.length === 0) && fields.length <= 4);
}

/** The call worked and found nothing. */
export function saysNothingFound(text: string): boolean {
  if (text.length > SHORT) return false;
  return /^\s*(?:null)?\s*$/.test(text) || NOTHING.test(text) || holdsNothing(parseStructure(text) ?? null);
}
