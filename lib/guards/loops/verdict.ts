// A part of stage 3. Says what one call came to.
import { readFailure } from '../../text/failures';
import type { NormalCall } from './normalise';
import type { Novelty } from './novelty';
import { THRESHOLDS } from './thresholds';

/** All that stages 1 and 2 know of a call. */
export type Observation = NormalCall & Novelty;

/**
 * In the order in which they speak for a step of several calls.
 * - `progress`: it learned much, or dealt with one more item.
 * - `detail`: it learned a little.
 * - `change`: it moved something on, by a new write or by ruling out a name, and got no new line.
 * - `stuck`: it did what had been done, or nearly, and got what it had got.
 * - `attempt`: it tried something else, in vain.
 * - `wait`: it waited for something, in vain.
 */
export const VERDICTS = ['progress', 'detail', 'change', 'stuck', 'attempt', 'wait'] as const;
export type Verdict = (typeof VERDICTS)[number];

interface Context {
  /** The same call was made before, and something new has been written since. */
  isRetest: boolean;
  /** The user asked for this many repetitions. */
  isAskedFor: boolean;
  /** What a doubtful call counts as: a run that has achieved much gets the benefit of the doubt. */
  doubtful: 'stuck' | 'attempt';
}

/** A recent command or request, barely changed. A search for another pattern is another question, however alike. */
function isTweak({ likeness, hasContent, search, swapsSetting }: Observation): boolean {
  if (hasContent || search === 'exact') return false;
  return likeness === 'similar' || swapsSetting === true;
}

/** Other keywords may be the same question. Another number, another place to look or another tool is not. */
function isRewording({ likeness, newSubjects, keywords = '', event }: Observation): boolean {
  if (newSubjects.length === 0) return likeness !== 'different' || event.call === 1;
  return newSubjects.includes(keywords) && !(likeness === 'next' && /\d/.test(newSubjects.at(-1) ?? ''));
}

/** It asked for one other name, and the error says that this very name does not exist. Counting up ids is guessing. */
function rulesOutName({ likeness, hasContent, newSubjects, event }: Observation): boolean {
  const [, name, otherName] = newSubjects;
  if (likeness !== 'next' || hasContent || !name || otherName || /\d/.test(name)) return false;
  return event.text.toLowerCase().includes(name) && readFailure(event.text).cause === 'absent';
}

function verdictOnFailure(call: Observation, { isRetest, doubtful }: Context): Verdict {
  if (isRetest) return 'attempt';
  if (call.newLines > 0) return call.hasContent ? 'attempt' : doubtful;
  if (!call.hasAdvanced) return rulesOutName(call) ? 'change' : 'stuck';
  return call.likeness === 'same' ? 'change' : 'attempt';
}

function verdictOnRepeat(
  { hasAdvanced, newRows, failedBefore, event, sameAs }: Observation,
  { isRetest, isAskedFor }: Context,
): Verdict {
  if (isAskedFor) return 'progress';
  if (hasAdvanced || newRows >= THRESHOLDS.manyRows) return 'detail';
  if (failedBefore && event.call - sameAs <= THRESHOLDS.retryGap) return 'change';
  return isRetest ? 'attempt' : 'stuck';
}

/** A call that was not made before, whose result has no new line. */
function verdictOnKnownAnswer(call: Observation, { doubtful }: Context): Verdict {
  const { likeness, write, hasContent, search, newSubjects, newValues } = call;
  if (hasContent && !write) return 'attempt';
  // One more file or message, to a new name, is an item of a batch.
  if (hasContent) return newSubjects.some((subject) => !subject.includes('\n')) ? 'progress' : 'change';
  const isNext = likeness === 'next' && !isTweak(call);
  if (search === 'keywords' && isRewording(call)) return 'stuck';
  if (isNext || (search === 'exact' && likeness !== 'similar')) return 'progress';
  if (write === 'named') return 'change';
  if (call.newRows >= THRESHOLDS.manyRows) return 'detail';
  if (likeness === 'different') return newValues > 0 && !write && call.tone !== 'empty' ? 'detail' : 'attempt';
  if (likeness === 'next' || search) return 'attempt';
  const isPaging = call.inputs.length > call.subjects.length;
  const isNewPage =
    isPaging && newSubjects.length === 0 && (call.hasAdvanced || (newValues > 0 && call.tone !== 'empty'));
  return isNewPage ? 'detail' : doubtful;
}

export function verdictOn(call: Observation, context: Context): Verdict {
  const { likeness, newLines, hasContent } = call;
  if (call.event.outcome === 'blocked') return 'stuck';
  if (newLines >= THRESHOLDS.manyLines) return 'progress';
  if (call.write === 'declared' && likeness !== 'same') return 'progress';
  if (call.isListed && !hasContent) return 'progress';
  if (call.failed) return verdictOnFailure(call, context);
  if (newLines === 0) return (likeness === 'same' ? verdictOnRepeat : verdictOnKnownAnswer)(call, context);
  if (isTweak(call)) return 'attempt';
  return likeness === 'next' && !hasContent ? 'progress' : 'detail';
}
