import type { Fact } from './facts';
import { createFirstSight, createMemory } from './memory';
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
  const isNew = createFirstSight();
  const lastAnswers = createMemory<Set<number>>(MOST_WATCHED);

  return ({ facts, question }, isAskedAgain) => {
    const novelty: Novelty = { lines: [], amounts: 0, ids: [], returned: 0 };
    const last = lastAnswers.get(question.key);
    const held = isAskedAgain ? new Set<number>() : undefined;
    if (held) lastAnswers.set(question.key, held);

    /** A line, or one of its values, is remembered with and without the call's words. Either, seen before, makes it old. */
    function isUnseen({ wording, gist }: Fact, value = 0): boolean {
      held?.add(gist ^ value);
      const isNewWording = isNew(wording ^ value);
      if ((gist === wording || isNew(gist ^ value)) && isNewWording) return true;
      if (last && !last.has(gist ^ value)) novelty.returned += 1;
      return false;
    }

    for (const fact of facts) {
      if (isUnseen(fact)) novelty.lines.push(fact);
      for (const { key, amount } of fact.values) {
        if (!isUnseen(fact, key)) continue;
        if (amount === undefined) novelty.ids.push(fact);
        else novelty.amounts += 1;
      }
    }
    return novelty;
  };
}
