import { expect, test } from 'vitest';
import { checkScenario } from '../scenario';
import { changesToLocked, holdsLock, isLocked } from './locks';

const [first, second] = ['get.order', 'other'].map((name) => ({ name, responses: [{ error: 'Error' }] }));
const lessonLocking = (...locked) => ({
  task: 'Go.',
  tools: [first, second, 'give_up'],
  expect: { status: 'answered' },
  lesson: { story: 'Once.', goal: 'Finish.', locked },
});
const base = lessonLocking('task', 'tools.get.order.responses', 'tools.get.order.requires');

test.each([
  [['task'], true],
  [['seed'], true],
  [['expect', 'status'], true],
  [['system'], false],
  [['tools', 0, 'responses', 0, 'error'], true],
  [['tools', 0, 'name'], true],
  [['tools', 0, 'description'], false],
  [['tools', 1, 'name'], false],
  [['tools'], false],
])('%j is locked: %s', (path, locked) => expect(isLocked(base, path)).toBe(locked));

test('a lock moves with its tool, which cannot be removed', () => {
  const reordered = { ...base, tools: [second, first] };
  expect([0, 1].map((at) => isLocked(base, ['tools', at, 'responses'], reordered))).toEqual([false, true]);
  expect([0, 1].map((at) => holdsLock(base, ['tools', at], reordered))).toEqual([false, true]);
});

test('without a lesson nothing is locked', () => expect(isLocked({ task: 'Go.' }, ['seed'])).toBe(false));

const BOTH = ['tools.get.order.responses', 'tools.get.order.requires'];

test.each([
  [{ system: 'New.', tools: [second, { ...first, description: 'New.' }] }, []],
  [{ task: 'Stay.', seed: 2 }, ['seed', 'task']],
  [{ tools: [second] }, BOTH],
  [{ tools: [{ ...first, name: 'renamed' }] }, BOTH],
  [{ tools: [{ ...first, requires: 'all' }] }, [BOTH[1]]],
  [{ lesson: { ...base.lesson, locked: [] }, task: 'Stay.' }, ['lesson', 'task']],
])('%j changes %j', (change, changed) => expect(changesToLocked(base, { ...base, ...change })).toEqual(changed));

test.each([
  'system',
  'mainTools',
  'model.price',
  'guards.budget.tokens',
  'guards.spend-rate.usdPerMinute',
  'tools.give_up',
])('%s can be locked, given or not', (path) =>
  expect(checkScenario(lessonLocking(path)).scenario.lesson.locked).toEqual([path]),
);

test.each([
  [lessonLocking('tsak'), 'Did you mean "task"?'],
  [lessonLocking('tools.othr.responses'), 'Did you mean "other"?'],
  [lessonLocking('guards.repeat.treshold'), 'Did you mean "threshold"?'],
  [lessonLocking('tools.other.responses.4'), 'there is no "4"'],
  [{ ...base, expect: undefined }, 'A lesson is marked by it'],
  [{ ...base, lesson: { ...base.lesson, script: { approvals: { nope: 'deny' } } } }, 'is not a tool'],
])('a lesson that names what is not there is refused: %#', (input, message) => {
  expect(() => checkScenario(input)).toThrow(message);
});
