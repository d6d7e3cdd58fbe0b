import { createMemory } from './memory';
import type { Observation } from './observer';
import { isPaging, type Reading } from './reading';
import { denies } from './signs';
import { isOpaque, tokensOf } from './tokens';
import { MOST_COUNTED, totalIn, wishesOf } from './wishes';

/** How many calls a sweep may make in vain. One that finds nothing counts double. */
const LONGEST_SWEEP = 24;
/** How many calls may go with each item of a batch: a check, a note, a tick on a list. */
const MOST_CHORES = 3;
const MOST_OVERHEARD = 20;
const LONGEST_VALUE = 20;
const TOKENS_OF_A_VALUE = 3;
const WORDS_OF_A_COMMAND = 5;

const isBare = (leaf: string) =>
  leaf.length <= LONGEST_VALUE && !/\s/.test(leaf) && tokensOf(leaf).length <= TOKENS_OF_A_VALUE && !isOpaque(leaf);

/** It puts another value into the frame of the call before it. A page, a cursor or a search's keyword is no such value. */
function isSweeping(reading: Reading, before: Reading | undefined): boolean {
  const { leaves, swapped, size, isCode } = reading.question;
  if (reading.event.tool !== before?.event.tool || reading.wrote) return false;
  const changed = leaves.filter((leaf) => !before.question.leaves.includes(leaf));
  const isKeyword = reading.verb === 'search' && !isCode && changed[0] === leaves[0];
  if (isKeyword || isPaging(reading)) return false;
  if (leaves.length > 1 && changed.every(isBare)) return true;
  return swapped.length === 1 && swapped.every(isBare) && size >= WORDS_OF_A_COMMAND;
}

/** It does for another short name what its tool did before, and that goes well. */
function isNextItem({ reading, echo, waste }: Observation): boolean {
  const { question, tone, verb, text } = reading;
  const isWork = verb !== 'search' && verb !== 'step' && verb !== 'pause' && !isPaging(reading);
  const isNext = echo === 'first' && question.swapped.length > 0 && question.leaves.every(isBare);
  return isWork && isNext && waste < 1 && tone === 'fine' && !denies(text.slice(0, LONGEST_VALUE).toLowerCase());
}

/**
 * Work that shows no effect looks just like a loop. While nothing fails, a run has the benefit of the doubt in two
 * cases: it repeats a call no more often than a number that was named, or it sweeps through values and repeats none.
 */
export function createDoubt() {
  let wishes = wishesOf('');
  /** A number that is passed to a tool is a name or a setting. */
  const passed = new Set<number>();
  /** What the model has said, until it is needed. */
  let overheard: string[] = [];
  let total = 0;
  let made = createMemory<number>();
  let last: Reading | undefined;
  /** The calls since the last progress. */
  let stretch = { hasFailed: false, swept: 0, strays: 0 };
  /** How often the latest call has been made. */
  let times = 0;

  return {
    remains(): boolean {
      for (const words of overheard.splice(0)) total = totalIn(words) ?? total;
      const isCounted = times > 1 && times <= Math.max(total, ...wishes.counts().filter((count) => !passed.has(count)));
      // A sweep's first call follows no other.
      const isSweep = stretch.swept > 0 && stretch.swept <= LONGEST_SWEEP && stretch.strays <= 1;
      return !stretch.hasFailed && (isCounted || isSweep);
    },
    hear(words: string): void {
      [wishes, overheard, total, made] = [wishesOf(words), [], 0, createMemory()];
    },
    /** The model may have learned the size of the job for itself. */
    overhear(words: string): void {
      if (words && overheard.push(words) > MOST_OVERHEARD) overheard.shift();
    },
    see(seen: Observation): void {
      const { reading, progress, echo, waste } = seen;
      const { question, tone } = reading;
      for (const value of question.newValues) {
        for (const digits of value.match(/\d+/g) ?? []) if (Number(digits) <= MOST_COUNTED) passed.add(Number(digits));
      }
      times = (made.get(question.key) ?? 0) + 1;
      made.set(question.key, times);

      if (progress) stretch = { hasFailed: false, swept: 0, strays: 0 };
      else if (tone === 'failed') stretch.hasFailed = true;
      else if (isNextItem(seen)) stretch = { ...stretch, swept: stretch.swept + 1, strays: 1 - MOST_CHORES };
      else if (echo === 'first' && waste <= 1 && isSweeping(reading, last)) stretch.swept += tone === 'empty' ? 2 : 1;
      else stretch.strays += 1;
      last = reading;
    },
  };
}
