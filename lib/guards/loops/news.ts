import { type Fact, isMostlyValues } from './facts';
import { createFirstSight, createMemory } from './memory';
import { isReworded } from './question';
import type { Reading } from './reading';
import { denies } from './signs';
import { createFreshness } from './speech';
import { hashOf } from './tokens';
import { createTrends } from './trends';

/** What a result adds. `values`: only numbers or ids that lead nowhere, as far as can be told yet. */
export type News = 'much' | 'some' | 'values' | 'none';

/** This many new lines or ids are content, whatever else is true of them. */
const MUCH = 3;
const SENTENCE = 5;
/** A sentence with a smaller share of new words says the same in another way. */
const FRESH = 0.5;
/** A field that has held a new word this many times running, among others that stand still, is a label. */
const RESTLESS = 3;
/** A new id under such a label is an entry of a list, and no stray. */
const PLURAL = /(?:[^su]s|data|列表)$/;

/** A `retest` asks again after something new was written. */
export type Asking = 'first' | 'again' | 'retest';

export function createNewsDesk(): (reading: Reading, asking: Asking, goals: readonly number[]) => News {
  const isNew = createFirstSight();
  const isNewShape = createFirstSight();
  const advances = createTrends();
  const freshnessOf = createFreshness();
  const changes = createMemory<number>();

  /** A line, or one of its values, is remembered with and without the call's words. Either, seen before, makes it old. */
  function isUnseen({ wording, gist }: Fact, value = 0): boolean {
    const isNewWording = isNew(wording ^ value);
    return (gist === wording || isNew(gist ^ value)) && isNewWording;
  }

  /** Learns from the run which fields of a question's answer change every time. */
  function isRestless({ label, words }: Fact, { question, facts, verb }: Reading): boolean {
    if (!label || words > 1 || facts.length < MUCH || verb === 'step') return false;
    const field = hashOf(label, question.key);
    const count = (changes.get(field) ?? 0) + 1;
    changes.set(field, count);
    return count > RESTLESS;
  }

  /** A request put in other words, and answered in other words: with a denial, or with little that is new. */
  function isRephrased({ line, words }: Fact, { question }: Reading): boolean {
    if (words < SENTENCE || question.tokens.size < SENTENCE) return false;
    const isStale = freshnessOf(line) < FRESH || denies(line);
    const isNewSubject = question.newValues.length > 0 || question.swapped.some((token) => line.includes(token));
    return isStale && isReworded(question) && !isNewSubject;
  }

  /** Whether the values in the answer to a new question are what it was asked for, and not scores or receipts. */
  function valuesAnswer({ question, facts, verb, wrote }: Reading, amounts: number, ids: number): boolean {
    if (wrote || amounts + ids === 0) return false;
    if (isMostlyValues(facts, amounts + ids) && (amounts > 0 || facts.length <= ids)) return true;
    return amounts > 0 && (question.newValues.length > 0 || !(verb === 'search' || isReworded(question)));
  }

  return (reading, asking, goals) => {
    const lines: Fact[] = [];
    let amounts = 0;
    let ids = 0;
    let listsId = false;
    for (const fact of reading.facts) {
      if (isUnseen(fact)) lines.push(fact);
      for (const { key, amount } of fact.values) {
        if (!isUnseen(fact, key)) continue;
        if (amount === undefined) ids += 1;
        else amounts += 1;
        listsId ||= amount === undefined && PLURAL.test(fact.label);
      }
    }
    // Old lines in a new combination, such as a list of failures that has grown shorter.
    const isNewState =
      isNewShape(reading.shape) && asking === 'retest' && reading.facts.length > 1 && lines.length === 0;
    const isMoving = advances(reading, goals) && (reading.tone !== 'failed' || asking === 'retest');
    if (lines.length >= MUCH || (ids >= MUCH && !reading.isMiss) || isMoving || isNewState) return 'much';
    if (lines.filter((line) => !isRestless(line, reading) && !isRephrased(line, reading)).length > 0) return 'some';
    if (listsId) return 'some';
    if (asking === 'first' && !reading.isMiss && valuesAnswer(reading, amounts, ids)) return 'some';
    return lines.length + amounts + ids > 0 ? 'values' : 'none';
  };
}
