export type Mark = 'good' | 'bad';

/** Where and why guards stop a run, and what that saves. */
export interface Stop {
  guard: string;
  step: number;
  savedTokens: number;
  savedUsd: number | null;
}

const GOOD = /^(?:succe(?:ss(?:ful)?|eded)|pass(?:ed)?|resolved|solved|completed?|answered|good|ok)$/i;
const BAD = /fail|error|limit|time.?out|loop|stuck|unresolved|^bad$/i;

/** Good or bad, going by the outcome that the log states. */
export function markOfOutcome(outcome = ''): Mark | undefined {
  return GOOD.test(outcome) ? 'good' : BAD.test(outcome) ? 'bad' : undefined;
}

/** How many runs of each mark pass a test. */
export function countByMark(marks: readonly (Mark | undefined)[], holds: (index: number) => unknown = () => true) {
  const counts = { good: 0, bad: 0, unmarked: 0 };
  for (const [index, mark] of marks.entries()) if (holds(index)) counts[mark ?? 'unmarked'] += 1;
  return counts;
}

/** A sum of dollars that keeps the unknown amounts apart, so that none is taken for zero. */
export interface Money {
  usd: number;
  priced: number;
  unpriced: number;
}

export const noMoney = (): Money => ({ usd: 0, priced: 0, unpriced: 0 });

export function addMoney(money: Money, usd: number | null): Money {
  money.usd += usd ?? 0;
  money[usd === null ? 'unpriced' : 'priced'] += 1;
  return money;
}
