import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, readJson, sortedJson, stringifyJson } from './json';

test.each([
  ['9007199254740991', 9007199254740991],
  ['9007199254740993', 9007199254740993n],
  ['[-1234567890123456789, 1234567890123456789.0]', [-1234567890123456789n, 1234567890123456789n]],
  ['[6.02e23, 0.30000000000000004, 12345678901234567e-16]', [6.02e23, 0.1 + 0.2, 1.2345678901234567]],
  [
    '["a\\": 1234567890123456789", "\\\\", 1234567890123456789]',
    ['a": 1234567890123456789', '\\', 1234567890123456789n],
  ],
  ['{1234567890123456789: 1}', undefined],
  ['01234567890123456789', undefined],
])('reads %s', (text, value) => expect(parseJson(text)).toEqual(value));

test('what is written is read back the same', () => {
  const pieces = fc.constantFrom(
    '"',
    '\\',
    '-',
    ':',
    ',',
    '[',
    '}',
    ' ',
    '\n',
    'n',
    '12345678901234567890',
    '__proto__',
  );
  const text = fc.array(pieces, { maxLength: 6 }).map((parts) => parts.join(''));
  const long = fc.bigInt({ min: 2n ** 53n, max: 2n ** 256n }).chain((size) => fc.constantFrom(size, -size));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      long,
      fc.integer(),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, fc.constantFrom(0, 2), (given, indent) => {
    expect(readJson(stringifyJson(given, null, indent))).toEqual(given);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('close ids give different keys', () => {
  expect(sortedJson({ b: 1234567890123456789n, a: 1 })).toBe('{"a":1,"b":1234567890123456789}');
});
