export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

export const sum = (numbers: readonly number[]): number => sumOf(numbers, (number) => number);

/** Shares a whole number out by weight, so that the shares add up to it. */
export function shareOut(total: number, weights: number[]): number[] {
  let [left, weightLeft] = [total, sum(weights)];
  return weights.map((weight) => {
    const share = weight > 0 ? Math.round(left * Math.min(weight / weightLeft, 1)) : 0;
    [left, weightLeft] = [left - share, weightLeft - weight];
    return share;
  });
}

/** The one with the highest score, and of equals the first. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
