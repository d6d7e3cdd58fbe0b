import { type Fact, isMostlyValues, lineOf } from './facts';
import { createFirstSight } from './memory';
import { createNovelty, type Novelty } from './novelty';
import { hasNewSubject, isReworded } from './question';
import type { Reading } from './reading';
import { denies } from './signs';
import { createFreshness } from './speech';
import { createTrends, type Motion } from './trends';

/** What a result adds. `values`: only numbers or ids that lead nowhere, as far as can be told yet. */
export type News = 'much' | 'some' | 'values' | 'none';

/** This many new lines or ids are content, whatever else is true of them. */
const MUCH = 3;
const SENTENCE = 5;
/** A sentence with a smaller share of new words says the same in another way. */
const FRESH = 0.5;
/** A new id under such a label is an entry of a list, and no stray. */
const PLURAL = /(?:[^su]s|data|列表)$/;

/** A `retest` asks again after something new was written. */
export type Asking = 'first' | 'again' | 'retest';

/** Whether the values in the answer to a new question are what it was asked for, and not scores or receipts. */
function valuesAnswer({ amounts, ids }: Novelty, { question, facts, verb, wrote }: Reading): boolean {
  if (wrote || amounts + ids.length === 0) return false;
  if (isMostlyValues(facts, amounts + ids.length) && (amounts > 0 || facts.length <= ids.length)) return true;
  return amounts > 0 && (hasNewSubject(question) || !(verb === 'search' || isReworded(question)));
}

/** Whether the new values are the rows of a list, and not old lines with their handles or scores changed. */
function listsValues({ amounts, ids }: Novelty, { verb }: Reading, asking: Asking): boolean {
  if (ids.length < MUCH) return amounts >= MUCH && verb === 'step';
  return asking === 'first' || amounts >= MUCH || new Set(ids.map(({ gist }) => gist)).size < ids.length;
}

type NewsDesk = (reading: Reading, asking: Asking, goals: () => number[]) => { news: News; motion: Motion };

export function createNewsDesk(): NewsDesk {
  const noveltyOf = createNovelty();
  const isNewShape = createFirstSight();
  const motionOf = createTrends();
  const freshnessOf = createFreshness();

  /** A request made again or in other words, and answered in other words: with a denial, or with little that is new. */
  function isRephrased(fact: Fact, { question }: Reading, asking: Asking): boolean {
    if (fact.words < SENTENCE || question.size === 0) return false;
    const line = lineOf(fact);
    const freshness = freshnessOf(line);
    if (asking === 'again' && freshness === 0 && denies(line)) return true;
    const isStale = freshness < FRESH || denies(line);
    const isNewSubject = hasNewSubject(question) || question.swapped.some((token) => line.includes(token));
    return isStale && isReworded(question) && !isNewSubject;
  }

  return (reading, asking, goals) => {
    const novelty = noveltyOf(reading, asking !== 'first');
    const { lines, amounts, ids, returned } = novelty;
    const unseen = lines.length + amounts + ids.length;
    const motion = motionOf(reading, {
      goals,
      hasNewIds: ids.length > 0,
      isRetest: asking === 'retest',
      isFirst: asking === 'first',
      isRevisit: returned >= MUCH * unseen,
    });
    const isRescored = !isNewShape(reading.shape) && reading.verb === 'search' && !hasNewSubject(reading.question);
    const isList = !reading.isMiss && !isRescored && listsValues(novelty, reading, asking);
    if (lines.length >= MUCH || isList || motion === 'advances') return { news: 'much', motion };
    // Every line is read, so that its words are known next time.
    const isSome =
      lines.filter((line) => !isRephrased(line, reading, asking)).length > 0 ||
      ids.some(({ label }) => PLURAL.test(label)) ||
      (asking === 'first' && !reading.isMiss && valuesAnswer(novelty, reading));
    return { news: isSome ? 'some' : unseen > 0 ? 'values' : 'none', motion };
  };
}
