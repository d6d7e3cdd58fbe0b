import { findLesson } from '../lib/lessons';
import type { Lesson } from '../lib/lessons/lesson';
import { applySettings } from '../lib/scenario/edits/settings';
import { type Assignment, writeFragment } from '../lib/scenario/link';

/** Two times in three, a learner makes one of a lesson's fixes. Otherwise they only add words of their own to the prompt. */
function workOf(learner: number, { id, scenario, fixes }: Lesson, position: number) {
  const fix = (learner + position) % 3 === 0 ? undefined : fixes[learner % fixes.length];
  const set = fix?.set ?? { system: `${scenario.system} Think ${learner} times before you act.` };
  const answers = { predict: learner % 2, cause: [learner % 3], reason: `This is why fix ${learner} should work.` };
  return { lesson: id, input: applySettings(scenario, Object.entries(set)).input, answers, workId: `work-${learner}` };
}

const linkTo = async (assignment: Assignment) =>
  `https://example.com/reins/#${await writeFragment(assignment, findLesson)}`;

/** A made-up class, for the benchmark and the manual's picture: the link that was sent, and those that came back. */
export async function sampleClass(assigned: readonly Lesson[], learners: number) {
  const title = 'Week 1';
  const replies: string[] = [];
  for (let desk = 1; desk <= learners; desk++) {
    const lessons = assigned.map((lesson, position) => workOf(desk, lesson, position));
    replies.push(await linkTo({ title, learner: `Desk ${desk}`, lessons }));
  }
  const sent = await linkTo({ title, lessons: assigned.map(({ id, scenario }) => ({ lesson: id, input: scenario })) });
  return { sent, replies: replies.join('\n') };
}
