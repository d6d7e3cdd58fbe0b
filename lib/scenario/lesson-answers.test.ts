import { expect, test } from 'vitest';
import { judgePick, reportAnswers } from './lesson-answers';
import { readLink, writeFragment } from './link';
import { checkScenario } from './scenario';

const choices = [
  { text: 'It stops', reply: 'Nothing tells it to.' },
  { text: 'It loops', right: true },
];
const lesson = {
  story: 'An order is missing.',
  goal: 'Stop it.',
  predict: { ask: 'What happens?', choices },
  cause: { ask: 'Why?', choices },
  step: { ask: 'Where?', right: [3, 5], reply: 'There.', early: 'Later.', late: 'Earlier.' },
};
const input = { task: 'Find it.', expect: { maxSteps: 3 }, lesson };

test('the first pick is the one reported, and a choice that does not exist is no answer', () => {
  const report = reportAnswers(lesson, { predict: 7, cause: [0, 1], step: [5] });
  expect(report.map(({ first }) => first?.right)).toEqual([undefined, false, true]);
  expect(report[1].first.reply).toBe('Nothing tells it to.');
});

test('a wrong step is told which way to look', () => {
  expect([2, 3, 4].map((step) => judgePick(lesson, 'step', step).reply)).toEqual(['Later.', 'There.', 'Earlier.']);
});

test('answers travel in a link', async () => {
  const answers = { predict: 0, cause: [0, 1], step: [3], reason: 'The error now says why.' };
  const fragment = await writeFragment({ input, base: input, answers }, () => undefined);
  expect((await readLink(fragment, () => undefined)).answers).toEqual(answers);
});

test('a question needs a right answer', () => {
  const predict = { ask: 'What happens?', choices: [choices[0], choices[0]] };
  expect(() => checkScenario({ ...input, lesson: { ...lesson, predict } })).toThrow('has no right answer');
});
