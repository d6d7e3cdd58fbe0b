import type { Fact } from './facts';
import { createMemory, noSightings, see } from './memory';
import type { Reading } from './reading';

/** What a result holds that the run had not seen. */
export interface Novelty {
  lines: Fact[];
  amounts: number;
  /** For each new id, the line that holds it. */
  ids: Fact[];
  /** How many known lines and values have come back, that the last answer to this question did not hold. */
  returned: number;
}

const MOST_WATCHED = 50;

export function createNovelty(): (reading: Reading, isAskedAgain: boolean) => Novelty {
  const known = noSightings();
  const lastAnswers = createMemory<Set<number>>(MOST_WATCHED);

  let novelty: Novelty;
  let last: Set<number> | undefined;
  let held: Set<number> | undefined;

  /** A line, or one of its values, is remembered with and without the call's words. Either, seen before, makes it old. */
  function isUnseen({ wording, gist }: Fact, value: number): boolean {
    held?.add(gist ^ value);
    const isNewWording = see(known, wording ^ value) === 0;
    if ((gist === wording || see(known, gist ^ value) === 0) && isNewWording) return true;
    if (last && !last.has(gist ^ value)) novelty.returned += 1;
    return false;
  }

  return ({ facts, question }, isAskedAgain) => {
    novelty = { lines: [], amounts: 0, ids: [], returned: 0 };
    last = lastAnswers.get(question.key);
    held = isAskedAgain ? new Set<number>() : undefined;
    if (held) lastAnswers.set(question.key, held);
    for (const fact of facts) {
      if (isUnseen(fact, 0)) novelty.lines.push(fact);
      for (const { key, amount } of fact.values) {
        if (!isUnseen(fact, key)) continue;
        if (amount === undefined) novelty.ids.push(fact);
        else novelty.amounts += 1;
      }
    }
    return novelty;
  };
}
