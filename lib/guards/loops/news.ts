import { type Fact, isMostlyValues, lineOf } from './facts';
import type { Job } from './job';
import { noSightings, see } from './memory';
import type { Reading } from './reading';
import { denies } from './signs';
import { createFreshness } from './speech';
import { createTrends } from './trends';
import type { Asking } from './waste';

/** What a result adds. `drift`: only numbers that may yet lead somewhere. `noise`: only what will not. */
export type News = 'much' | 'some' | 'drift' | 'noise' | 'none';

/** What a result holds that the run had not seen. */
interface Unseen {
  lines: Fact[];
  /** For each new number or id, the line that holds it. */
  values: Fact[];
  /** How many of those are numbers. */
  amounts: number;
}

/** This many new lines or rows are content, whatever else is true of them. */
const MUCH = 3;
const SENTENCE = 5;
/** A sentence with a smaller share of new words says the same in another way. */
const FRESH = 0.5;
/** A new id under such a label is an entry of a list, and no stray. */
const PLURAL = /(?:[^su]s|data|列表)$/;

const isRetold = ({ question: { kinship } }: Reading) => kinship === 'reworded' || kinship === 'tinkered';

/** The new values are the rows of a list, and not its old lines with their handles changed. */
function listsValues({ values, amounts }: Unseen): boolean {
  // All on one line, with hardly a word between them.
  if (values.some((fact, at) => fact === values[at + MUCH] && fact.words < fact.values.length)) return true;
  if (amounts < values.length && values.some(({ label }) => PLURAL.test(label))) return true;
  const rows = new Set(values).size;
  return rows >= MUCH && new Set(values.map(({ gist }) => gist)).size < rows;
}

/** The new values are what the call was made for, and not scores, receipts or a stray among known ones. */
function valuesAnswer(unseen: Unseen, reading: Reading, asking: Asking): boolean {
  const { question, facts, text, isMiss, wrote } = reading;
  if (isMiss || unseen.values.length === 0) return false;
  if (asking !== 'first') return listsValues(unseen);
  if (question.verb === 'search' && question.kinship === 'reworded') return false;
  if (listsValues(unseen)) return true;
  const held = facts.reduce((sum, { values }) => sum + values.length, 0);
  if (wrote || question.verb === 'pause' || unseen.amounts * MUCH < held) return false;
  return isRetold(reading) ? isMostlyValues(facts, unseen.amounts) : !denies(text.toLowerCase());
}

export function createNewsDesk(job: Job): (reading: Reading, asking: Asking) => News {
  const known = noSightings();
  const motionOf = createTrends(job);
  const freshnessOf = createFreshness();

  /** A line, or one of its values, is remembered with and without the call's words. Either, seen before, makes it old. */
  function isUnseen({ wording, gist }: Fact, value: number): boolean {
    const isNewWording = see(known, wording ^ value) === 0;
    return (gist === wording || see(known, gist ^ value) === 0) && isNewWording;
  }

  function unseenIn(facts: readonly Fact[]): Unseen {
    const unseen: Unseen = { lines: [], values: [], amounts: 0 };
    for (const fact of facts) {
      if (isUnseen(fact, 0)) unseen.lines.push(fact);
      for (const { key, amount } of fact.values) {
        if (!isUnseen(fact, key)) continue;
        unseen.values.push(fact);
        if (amount !== undefined) unseen.amounts += 1;
      }
    }
    return unseen;
  }

  /** A request made again or in other words, and answered in other words: with a denial, or with little that is new. */
  function isRephrased(fact: Fact, reading: Reading, asking: Asking): boolean {
    const { size, swapped } = reading.question;
    if (fact.words < SENTENCE || size === 0) return false;
    const line = lineOf(fact);
    const freshness = freshnessOf(line);
    if (asking === 'again' && freshness === 0 && denies(line)) return true;
    return isRetold(reading) && (freshness < FRESH || denies(line)) && !swapped.some((word) => line.includes(word));
  }

  return (reading, asking) => {
    const unseen = unseenIn(reading.facts);
    const { lines, values, amounts } = unseen;
    const isMuch = lines.length >= MUCH;
    const motion = motionOf(reading, asking, isMuch ? undefined : values.length);
    if (isMuch || motion === 'advances') return 'much';
    // Every line is read, so that its words are known next time.
    const told = lines.filter((line) => !isRephrased(line, reading, asking));
    if (told.length > 0 || valuesAnswer(unseen, reading, asking)) return 'some';
    // A result that is little but numbers is a gauge, and is being watched.
    if (amounts > 0 && (motion === 'stirs' || isMostlyValues(reading.facts, amounts))) return 'drift';
    return lines.length + values.length > 0 ? 'noise' : 'none';
  };
}
