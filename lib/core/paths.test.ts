import { expect, test } from 'vitest';
import { formatPath, valueAt, withValueAt } from './paths';

const root = Object.freeze({ list: Object.freeze([1, 2]), off: false });

test.each([
  [['list', 1], 9, { list: [1, 9], off: false }],
  [['list', 2], 3, { list: [1, 2, 3], off: false }],
  [['list', 0], undefined, { list: [2], off: false }],
  [['off', 'limit'], 5, { list: [1, 2], off: { limit: 5 } }],
  [['off'], undefined, { list: [1, 2] }],
  [['new', 0, 'a'], null, { ...root, new: [{ a: null }] }],
])('%j set to %j', (path, value, changed) => expect(withValueAt(root, path, value)).toEqual(changed));

test('a path sees and changes own keys only', () => {
  expect(valueAt(root, ['constructor'])).toBeUndefined();
  expect(JSON.stringify(withValueAt({}, ['__proto__', 'a'], 1))).toBe('{"__proto__":{"a":1}}');
  expect({}.a).toBeUndefined();
});

test('a path reads as it is written in code', () => expect(formatPath(['tools', 0, 'name'])).toBe('tools[0].name'));
