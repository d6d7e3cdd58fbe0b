import { expect, it } from 'vitest';
import { findLesson } from '../../../lessons';
import { writeFragment } from '../../../scenario/link';
import { eventually, open } from '../../testing/browser';

const ID = 'missing-order';
const markIn = (tab) => eventually(() => tab.useMark.getState().marked.mark);

it('keeps the changes, the hints, the run and the progress over a reload', async () => {
  let tab = await open(`?screen=lessons&lesson=${ID}`);
  tab.followRun();
  tab.updateAttempt({ hintsShown: 1 });
  tab.edit(['guards', 'repeat'], true);
  tab.runAtOnce();
  expect(await markIn(tab)).toMatchObject({ passed: true });

  tab = await tab.reload();
  tab.followRun();
  expect(tab.draft).toMatchObject({ input: { guards: { repeat: true } }, attempt: { hintsShown: 1, solved: true } });
  expect(await markIn(tab)).toMatchObject({ passed: true });
});

it('does not mark as solved a link that changes what is locked', async () => {
  const input = { ...findLesson(ID).scenario, expect: { status: 'stopped' } };
  const tab = await open(`#${await writeFragment({ input, lesson: ID }, findLesson)}`);
  tab.followRun();
  const { passed, checks } = await markIn(tab);
  expect([passed, checks.at(-1).text]).toEqual([false, 'expect is locked, and was changed.']);
});

it("carries an attempt at an earlier version of a built-in lesson over to today's", async () => {
  let tab = await open(`?screen=lessons&lesson=${ID}`);
  const today = findLesson(ID).scenario;
  const { plan: _plan, planFor: _planFor, ...model } = today.model;
  const base = { ...today, model, lesson: { story: 'An earlier story.', goal: 'An earlier goal.' } };
  tab.useDraft.setState({ draft: { ...tab.draft, input: { ...base, guards: { ...base.guards, repeat: true } } } });
  tab.updateAttempt({ base, solved: true });
  tab.followRun();
  tab.runAtOnce();
  await markIn(tab);

  tab = await tab.reload();
  expect(tab.draft.attempt).toMatchObject({ base: today, solved: true });
  expect(tab.draft.input).toEqual({ ...today, guards: { ...today.guards, repeat: true } });
  tab.followRun();
  await eventually(() => expect(tab.useMark.getState().marked.mark.passed).toBe(true));
});
