export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

export const sum = (numbers: readonly number[]): number => sumOf(numbers, (number) => number);
