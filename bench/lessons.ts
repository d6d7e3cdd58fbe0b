import { LESSONS } from '../lib/lessons';
import { markLesson } from '../lib/lessons/mark';
import { applySettings } from '../lib/scenario/edits/settings';
import type { Figure } from './figure';
import { median } from './median';
import { OFFLINE } from './wanderer';

const REPEATS = 5;

/** Each lesson as shipped and with each fix. A mark is three runs; the median leaves out loading the vocabulary. */
export async function timeLessons(): Promise<{ id: string; ms: number }[]> {
  const timed = [];
  for (const { id, scenario, fixes } of LESSONS) {
    let ms = 0;
    for (const attempt of [scenario, ...fixes.map(({ set }) => applySettings(scenario, Object.entries(set)).input)]) {
      const times: number[] = [];
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const start = performance.now();
        await markLesson(scenario, attempt, OFFLINE);
        times.push(performance.now() - start);
      }
      ms = Math.max(ms, median(times));
    }
    timed.push({ id, ms });
  }
  return timed.sort((one, other) => other.ms - one.ms);
}

export async function benchLessons(): Promise<Figure[]> {
  const [slowest = { id: '', ms: Number.NaN }] = await timeLessons();
  return [{ name: `Marking the slowest lesson (${slowest.id})`, value: slowest.ms, unit: 'ms', atMost: 200 }];
}
