import { expect, test } from 'vitest';
import { findLesson } from '../../lessons';
import { writeFragment } from '../../scenario/link';
import { builtCommand } from '../testing/command';

const { reins, read, write } = builtCommand();

const base = { ...findLesson('missing-order').scenario, name: 'My own' };
const easier = { ...base, expect: { maxSteps: 50 } };
const linkTo = async (shared) => `https://example.test/#${await writeFragment(shared, findLesson)}`;
const lines = [
  `Desk 1,${await linkTo({ base, input: { ...base, guards: { ...base.guards, repeat: true } } })}`,
  `=Desk 2\u001b[2J,${await linkTo({ base: easier, input: easier })}`,
  'Desk 3,',
];

test("marks a class against the teacher's file or link, and writes a CSV", async () => {
  const files = [write('class.csv', lines.join('\r\n'))];
  const { code, stdout } = await reins(['mark', ...files, '--sent', write('own.yaml', base), '--csv', 'marks.csv']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/My own +1 of 2 solved.*Desk 1 +solved.*not solved.*differs from yours in expect.*Desk 3/s);
  expect(stdout).not.toContain('\u001b');
  expect(read('marks.csv')).toContain(`"'=Desk 2`);

  const sent = await linkTo({ title: 'Week 1', lessons: [{ base, input: base }] });
  const { lessons } = JSON.parse((await reins(['mark', ...files, '--sent', sent, '--json'])).stdout);
  expect(lessons).toMatchObject([{ name: 'My own', solved: 1, of: 2 }]);
});

test.each([
  [['--csv', 'back.txt', '--force'], 'already named'],
  [['--csv', 'grades.csv'], 'add --force'],
  [['--sent', 'grades.csv'], 'not a lesson'],
  [[], 'no Reins link'],
])('refuses %j', async (flags, message) => {
  write('grades.csv', 'task: Go.');
  const { code, stderr } = await reins(['mark', write('back.txt', 'Nothing yet'), ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
