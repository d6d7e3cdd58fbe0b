import { isDate } from './facts';
import type { News } from './news';
import { hasNewSubject, isElsewhere, isRenumbered, isReworded, isTinkering } from './question';
import { isPaging, type Reading } from './reading';
import { isSilent } from './signs';
import type { Origin } from './targets';
import { isOpaque } from './tokens';
import type { Motion } from './trends';

/** How a call stands to the run before it. */
export interface Standing {
  news: News;
  motion: Motion;
  origin: Origin;
  /** How it compares with the last answer to this question. `drifted`: only in values that lead nowhere. */
  echo: 'first' | 'same' | 'drifted' | 'changed';
  /** Set for a write that worked: whether the run had made that very write before. */
  write?: 'new' | 'again';
  /** The question was asked before, and something new has been written since. */
  isRetest: boolean;
  /** The latest new write was of code or content. */
  followsCode: boolean;
  /** The call before it failed, or found nothing. */
  followsMiss: boolean;
  /** The user asked for at least this many of the call. */
  isWished: boolean;
  /** The answer is not the one that this tool gave last. */
  hasTurned: boolean;
}

/** It brought a new fact, reached a new state, or did a part of what was asked. */
export function isProgress({ isMiss, isDeclared }: Reading, standing: Standing): boolean {
  const { news, origin, echo, write, isRetest, isWished } = standing;
  if (origin === 'item' || isWished) return true;
  if (origin === 'undone') return false;
  // A write that was refused before, and has now gone through, is as sure as a declared one.
  if (write === 'new' && (isDeclared || echo === 'changed')) return true;
  // One more way to fail is progress only after a change.
  return news === 'much' || (news === 'some' && (!isMiss || isRetest));
}

const SHORT_ANSWER = 120;

/** A known answer about another number or id: the next of a batch, or a guess. */
function wasteOfNewValue(reading: Reading, { hasTurned }: Standing): number {
  const { question, tone, text } = reading;
  const namesId = question.newValues.some((value) => Number.isNaN(Number(value)));
  // One day after another may well be empty. One page after another will stay so.
  if (tone === 'empty') return question.newValues.some(isDate) ? 1 / 3 : 1;
  // An answer that turns with the number narrows a search down.
  if (tone === 'failed') return hasTurned && !namesId ? 1 / 2 : 1;
  if (question.newValues.every(isOpaque)) return 1 / 2;
  if (namesId && !isReworded(question)) return question.isCode && question.swapped.length === 0 ? 1 / 2 : 0;
  if (namesId) return question.isSeries ? 1 / 4 : 1 / 2;
  if (isPaging(reading) && text.length >= SHORT_ANSWER) return 1;
  if (hasTurned) return 0;
  return text.length < SHORT_ANSWER && !isPaging(reading) ? 1 / 4 : 1;
}

/** A new write that is only guessed to be one has the benefit of the doubt, unless it is the last one in other words. */
function wasteOfWrite({ question }: Reading, { hasTurned }: Standing): number {
  if (question.newValues.length > 0 && !(question.hasContent && isRenumbered(question))) return 0;
  return (question.isCode ? isTinkering(question) && !hasTurned : isReworded(question)) ? 1 : 0;
}

/** Only the same miss counts against a change, and less when the change was new code than when it was a setting. */
function wasteOfRetest({ isMiss, tone, text }: Reading, { echo, followsCode }: Standing): number {
  if (!isMiss || echo === 'changed' || isSilent(text)) return 0;
  return tone === 'failed' && !followsCode ? 1 : 1 / 2;
}

/** It found nothing, but in a place where it had not looked: with another tool, or under another name. */
function looksElsewhere({ question, tone, verb }: Reading, { echo, followsMiss }: Standing): boolean {
  if (echo !== 'first' || tone !== 'empty' || !followsMiss) return false;
  return question.ordinal === 0 || isElsewhere(question, verb === 'search' && !question.isCode);
}

/**
 * The surest sign of a loop: one long command, barely changed, and a known answer. Mending a command that fails,
 * trying it on another id or range and rewording a search are all less sure.
 */
function isFiddling({ question, tone, verb, text }: Reading, { echo }: Standing): boolean {
  const isMending = tone === 'failed' && echo !== 'same';
  const isNextId = question.newValues.length > 0 && (question.swapped.length > 0 || text.length >= SHORT_ANSWER);
  const isSearch = verb === 'search' && !question.isCode;
  return isTinkering(question) && !isMending && !isNextId && !isSearch;
}

/** How many steps' worth a call wasted that made no progress, from 0 to 2. */
export function wasteOf(reading: Reading, standing: Standing): number {
  const { question, isMiss, tone, verb } = reading;
  const { news, origin, echo, write, isRetest } = standing;
  if (origin === 'undone') return 1;
  if (write === 'new') return wasteOfWrite(reading, standing);
  if (isRetest) return wasteOfRetest(reading, standing);
  if (looksElsewhere(reading, standing)) return 1 / 4;
  if (news === 'some') return tone === 'failed' ? 1 / 2 : 1;
  if (isFiddling(reading, standing)) return 2;
  if (echo !== 'first' || origin === 'receipt') return 1;
  if (hasNewSubject(question)) return wasteOfNewValue(reading, standing);
  if (question.hasContent) return 1 / 2;
  if (isMiss || verb === 'search' || isReworded(question)) return 1;
  // The last call with one name swapped for another is most likely the next of a batch.
  return question.isSeries && reading.text.length < SHORT_ANSWER ? 1 / 4 : 1 / 2;
}

const FRESH_TALK = 0.3;

/** The same for a step of talk alone, by the share of its words that the model had not used before. */
export function wasteOfTalk(freshness: number): number {
  if (freshness === 0) return 1;
  return freshness < FRESH_TALK ? 1 / 3 : 0;
}
