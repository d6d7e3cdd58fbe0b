import { findLesson, LESSONS } from '../lib/lessons';
import type { Lesson } from '../lib/lessons/lesson';
import { applySettings } from '../lib/scenario/edits/settings';
import { writeFragment } from '../lib/scenario/link';
import { button, type Site, withPage, withSite } from './browser';
import type { Figure } from './figure';
import { timeLessons } from './lessons';
import { medianOf } from './median';

const [LEARNERS, ASSIGNED, REPEATS] = [30, 5, 3];

/** Two learners in three make one of a lesson's fixes. The others only add words of their own to the prompt. */
function workOf(learner: number, { id, scenario, fixes }: Lesson) {
  const fix = learner % 3 === 0 ? undefined : fixes[learner % fixes.length];
  const set = fix?.set ?? { system: `${scenario.system} Think ${learner} times before you act.` };
  const answers = { predict: learner % 2, cause: [learner % 3], reason: `This is why fix ${learner} should work.` };
  return { lesson: id, input: applySettings(scenario, Object.entries(set)).input, answers, workId: `work-${learner}` };
}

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
  const links: string[] = [];
  for (let learner = 1; learner <= LEARNERS; learner++) {
    const lessons = assigned.map((lesson) => workOf(learner, lesson));
    links.push(`#${await writeFragment({ title: 'Week 1', learner: `Desk ${learner}`, lessons }, findLesson)}`);
  }
  const value = await withSite((site) => medianOf(REPEATS, () => timePaste(site, links.join('\n'))));
  const name = `Marking the ${ASSIGNED} slowest lessons for ${LEARNERS} learners, in the page`;
  return [{ name, value, unit: 'ms', atMost: 5000 }];
}
