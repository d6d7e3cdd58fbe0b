import assert from 'node:assert/strict';
import {
  button,
  longestTask,
  millisecondsOf,
  type Site,
  stoppingAt,
  verdictShown,
  withScenario,
  withSite,
} from './browser';
import type { Figure } from './figure';
import { SCALE, timeGrowth } from './figure';
import { medianOf } from './median';
import { wanderer } from './wanderer';
import { resultOf, SEARCH_TOOL } from './workload';

const REPEATS = 3;
const TYPED = ' and say which were late';

/** A run's verdict is shown only once all of it is stored. */
export function storing(site: Site, steps: number): Promise<number> {
  return withScenario(site, wanderer(1, stoppingAt(steps)), (page) =>
    millisecondsOf(
      page,
      () => button(page, 'Run').click(),
      () => verdictShown(page, steps),
    ),
  );
}

export function reloading(site: Site, steps: number): Promise<number> {
  return withScenario(site, wanderer(1, stoppingAt(steps)), async (page) => {
    await Promise.all([verdictShown(page, steps), button(page, 'Run').click()]);
    await page.reload({ waitUntil: 'commit' });
    return verdictShown(page, steps);
  });
}

/** The bulk is in the simulated world's files, and the keys go into the task. */
export function typing(site: Site, kilobytes: number): Promise<number> {
  const files = Array.from({ length: kilobytes }, (_, index) => [`parcel-${index}`, resultOf(1, index).repeat(5)]);
  const input = { ...wanderer(1), world: { files: Object.fromEntries(files) } };
  return withScenario(site, input, async (page) => {
    const task = page.getByRole('textbox', { name: 'Task' });
    await task.press('End');
    const longest = await longestTask(site, page, () => task.pressSequentially(TYPED, { delay: 80 }));
    assert((await task.inputValue()).includes(TYPED), 'Some keys were lost.');
    return longest;
  });
}

export function callingCode(site: Site, calls: number): Promise<number> {
  const tools = [{ ...SEARCH_TOOL, code: 'return "Found: " + args.query' }];
  return withScenario(site, { ...wanderer(1, stoppingAt(calls)), tools }, async (page) => {
    await button(page, 'Run').click();
    return millisecondsOf(
      page,
      () => button(page, 'Confirm and run').click(),
      () => verdictShown(page, calls),
    );
  });
}

const FEATURES = [
  ['Running and storing a run', 1000, 'steps', storing],
  ['Reloading the page with a stored run', 1000, 'steps', reloading],
  ['The longest task while typing in a scenario', 500, 'kB', typing],
  ['A run on a JavaScript tool', 3, 'calls', callingCode],
] as const;

export function benchPageFeatures(): Promise<Figure[]> {
  return withSite(async (site) => {
    const figures: Figure[] = [];
    for (const [name, usual, of, measure] of FEATURES) {
      const at = (size: number) => medianOf(REPEATS, () => measure(site, size));
      figures.push(...timeGrowth(name, usual, of, [await at(usual), await at(usual * SCALE)]));
    }
    return figures;
  });
}
