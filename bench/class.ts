import { LESSONS } from '../lib/lessons';
import { sampleClass } from '../scripts/sample-class';
import { button, type Site, withPage, withSite } from './browser';
import type { Figure } from './figure';
import { timeLessons } from './lessons';
import { medianOf } from './median';

const [LEARNERS, ASSIGNED, REPEATS] = [30, 5, 3];

/** From the paste to the grid, in a page that has marked nothing yet. */
function timePaste(site: Site, text: string): Promise<number> {
  return withPage(site, async (page) => {
    await page.goto(`${site.host.url}?screen=lessons`);
    await button(page, 'Mark a class').click();
    await page.getByLabel('The links that came back').focus();
    const start = performance.now();
    await page.keyboard.insertText(text);
    await page.getByRole('rowheader', { name: `Desk ${LEARNERS}` }).waitFor();
    return performance.now() - start;
  });
}

export async function benchClass(): Promise<Figure[]> {
  const slowest = (await timeLessons()).slice(0, ASSIGNED).map(({ id }) => id);
  const assigned = LESSONS.filter(({ id }) => slowest.includes(id));
  const { replies } = await sampleClass(assigned, LEARNERS);
  const value = await withSite((site) => medianOf(REPEATS, () => timePaste(site, replies)));
  const name = `Marking the ${ASSIGNED} slowest lessons for ${LEARNERS} learners, in the page`;
  return [{ name, value, unit: 'ms', atMost: 5000 }];
}
