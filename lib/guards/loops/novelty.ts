import type { Fact } from './facts';
import { createFirstSight } from './memory';
import { digest } from './tokens';

/** How many parts of a result the run had not seen before, by kind. */
export interface Novelty {
  wordings: number;
  amounts: number;
  ids: number;
}

export function createNoveltyCount(): (facts: readonly Fact[]) => Novelty {
  const isNew = createFirstSight();
  return (facts) => {
    const novelty = { wordings: 0, amounts: 0, ids: 0 };
    for (const { wording, gist, values } of facts) {
      // Both are remembered; either one, seen before, makes the line old.
      if ([isNew(wording), gist === wording || isNew(gist)].every(Boolean)) novelty.wordings += 1;
      for (const { slot, text, amount } of values) {
        if (isNew(`${slot} ${text}`)) novelty[amount === undefined ? 'ids' : 'amounts'] += 1;
      }
    }
    return novelty;
  };
}

/** The same for results that say the same in any order: `shape` whatever their values, `answer` with them. */
export function fingerprintsOf(facts: readonly Fact[]): { shape: string; answer: string } {
  const whole = facts.map(({ gist, values }) => values.reduce((line, { text }) => `${line} ${text}`, gist));
  const gists = facts.map(({ gist }) => gist);
  return { shape: digest(gists.sort().join('\n')), answer: digest(whole.sort().join('\n')) };
}
