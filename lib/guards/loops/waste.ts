import { isSilent } from '../../text/results';
import type { Job } from './job';
import type { News } from './news';
import type { Question } from './question';
import type { Reading } from './reading';
import { denies, isPaging } from './signs';
import type { Origin } from './targets';

/** `retest`: it was asked before, and something new has been written since. */
export type Asking = 'first' | 'again' | 'retest';

/** How a call stands to the run before it. */
export interface Standing {
  asking: Asking;
  /** How often the question has been asked, this time included. */
  times: number;
  /** The number of the call that asked it last, or 0. */
  askedAt: number;
  /** Its answer has been seen to move by itself. */
  isLive: boolean;
  news: News;
  /** How it compares with the last answer to this question. `drifted`: only in what leads nowhere. */
  echo: 'first' | 'same' | 'drifted' | 'changed';
  origin: Origin;
  /** Set for a write that worked: whether the run had made that very write before. */
  write?: 'new' | 'again';
  /** What the call before it was. */
  follows?: 'write' | 'miss';
}

const SHORT_ANSWER = 80;

/** It brought a new fact, reached a new state, or did a part of what was asked. */
export function isProgress({ isMiss, isDeclared }: Reading, standing: Standing, job: Job): boolean {
  const { asking, times, news, echo, origin, write, follows } = standing;
  if (origin === 'item') return true;
  // A write that was refused before, and has now gone through, is as sure as a declared one.
  if (write === 'new' && origin !== 'undone' && (isDeclared || echo === 'changed')) return true;
  // One more way to fail is progress only when a write has brought it about.
  const isMended = echo === 'changed' && (follows === 'write' || asking === 'retest');
  if (news === 'much' || (news === 'some' && (!isMiss || isMended))) return true;
  return times > 1 && times <= job.wishes().rounds;
}

const goesWell = ({ text, isMiss }: Reading) => !isMiss && text.length < SHORT_ANSWER && !denies(text.toLowerCase());

/** A tool of no known kind is given one name after another, and each goes well. It may well be writing. */
export function isBatchWork(reading: Reading, { asking, origin }: Standing): boolean {
  const { kinship, verb, newValues } = reading.question;
  return asking === 'first' && kinship === 'next' && newValues.length === 0 && !verb && !origin && goesWell(reading);
}

/** A write that is only guessed to be one is free, unless it is the last one in other words. */
function wasteOfWrite({ kinship, newValues, swapped, hasContent, isCode, ordinal }: Question): number {
  // The only new number of a redraft counts the drafts.
  const countsDrafts = (value: string) => hasContent && value.replace(/\D/g, '') === String(ordinal + 1);
  if (newValues.length > 0) return newValues.every(countsDrafts) ? 1 : 0;
  if (kinship === 'next' || kinship === 'other') return 0;
  return swapped.length > 0 && !isCode ? 1 / 3 : 1;
}

/** Only the same miss counts against a change. */
function wasteOfRetest({ isMiss, text }: Reading, { echo, news }: Standing): number {
  if (!isMiss || echo === 'changed' || isSilent(text)) return 0;
  return news === 'drift' ? 1 / 3 : 2 / 3;
}

/** A known answer about another subject: one more of a batch, or one more guess. */
function wasteOfNext(reading: Reading): number {
  // One day or place after another may well be empty. One page after another will stay so.
  if (reading.tone === 'failed' || isPaging(reading.event)) return 1;
  return goesWell(reading) ? 1 / 5 : reading.isMiss ? 1 / 3 : 1 / 2;
}

/** How many steps' worth a call wasted that made no progress, from 0 to 2. */
export function wasteOf(reading: Reading, standing: Standing): number {
  const { question, isMiss, tone } = reading;
  const { asking, news, echo, origin, write, follows } = standing;
  if (origin) return 1;
  if (write === 'new') return wasteOfWrite(question);
  if (asking === 'retest') return wasteOfRetest(reading, standing);
  // It turns to a tool that it has not tried.
  if (question.ordinal === 0 && follows === 'miss') return 1 / 3;
  if (news === 'some') return tone === 'failed' ? 1 / 2 : 1;
  // The surest sign of a loop, unless the command fails and is being mended.
  if (question.kinship === 'tinkered' && (tone !== 'failed' || echo === 'same')) return 2;
  if (asking === 'again') return 1;
  if (question.kinship === 'next') return wasteOfNext(reading);
  if (question.kinship !== 'other') return 1;
  return isMiss ? 1 : 1 / 2;
}
