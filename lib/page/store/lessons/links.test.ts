import { expect, it } from 'vitest';
import { findLesson } from '../../../lessons';
import { writeFragment } from '../../../scenario/link';
import { createProfile, eventually, open } from '../../testing/browser';

const asSet = (id) => ({ lesson: id, input: findLesson(id).scenario });
const linkTo = async (shared) => `#${await writeFragment(shared, findLesson)}`;
const assignment = await linkTo({ title: 'Week 1', lessons: [asSet('missing-order'), asSet('huge-result')] });

async function goToLesson(tab, number) {
  const id = `${tab.draft.attempt.assignment.id}-${number}`;
  tab.showLesson(id);
  await eventually(() => expect(tab.draft.id).toBe(id));
}

it('keeps the work on an embedded assignment without storage, and takes it to a tab of its own', async () => {
  const profile = createProfile();
  const frame = await profile.open(`?embed${assignment}`);
  frame.edit(['task'], 'Another task');
  await frame.says('This lesson locks task');
  frame.edit(['guards', 'repeat'], true);
  frame.updateAttempt({ answers: { predict: 1 } });
  await goToLesson(frame, 2);
  expect([frame.location.search, frame.location.hash]).toEqual(['?embed', assignment]);
  expect(await profile.indexedDB.databases()).toEqual([]);

  const tab = await (await profile.open(`?continue#${await frame.linkToWork(frame.draft)}`)).reload();
  expect(tab.draft).toMatchObject({ input: { guards: { repeat: true } }, attempt: { answers: { predict: 1 } } });
  expect((await profile.open(assignment)).draft.id).toBe(tab.draft.id);
});

it('never replaces work that is here with work from an embed', async () => {
  const profile = createProfile();
  const lesson = asSet('missing-order');
  const first = await profile.open(await linkTo(lesson));
  first.edit(['system'], 'Mine');
  await first.reload();
  const tab = await profile.open(
    `?continue${await linkTo({ ...lesson, input: { ...lesson.input, system: 'Other' } })}`,
  );
  expect([tab.draft.input.system, tab.draft.attempt.sentBack]).toEqual(['Other', false]);
  expect((await profile.open(await linkTo(lesson))).draft.input.system).toBe('Mine');
});

it('opens a hand-back in Mark a class', async () => {
  const link = await linkTo({ title: 'Week 1', learner: 'Desk 1', lessons: [asSet('missing-order')] });
  const tab = await open(link);
  await eventually(() => expect(tab.dialog).toEqual({ is: 'lesson', view: 'class' }));
  expect(tab.recall('links')).toBe(link);
});

it('does not trust a rewritten lesson for having been opened', async () => {
  const { input } = asSet('missing-order');
  const easier = { ...input, expect: { maxSteps: 50 } };
  const tab = await open(await linkTo({ input: easier, base: easier }));
  expect(await tab.isKnownLesson(easier)).toBe(false);
  expect(await tab.isKnownLesson({ ...input, lesson: { ...input.lesson, story: 'Reworded.' } })).toBe(true);
});
