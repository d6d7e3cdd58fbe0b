import { expect, test } from 'vitest';
import { clearSchema, standardSchema } from './clear-schema';
import { createValidator } from './schema-validator';

const of = (x, more = {}) => ({ type: 'object', properties: { x }, ...more });
const ID = 1234567890123456789n;
const uncheckable = { type: 'string', pattern: 'a(?=b)' };

function expectVerdicts(schema, good, bad) {
  const before = structuredClone(schema);
  const validate = createValidator(schema);
  for (const x of good) expect(validate({ x })).toEqual([]);
  for (const x of bad) expect(validate(x === undefined ? {} : { x })).not.toEqual([]);
  expect(schema).toEqual(before);
}

test.each([
  ['needless escapes', of({ pattern: '^https\\:\\/\\/[\\w-.]+\\_\\u0041$' }), ['https://a-b.c_A'], ['http://a_A']],
  ['a pattern of Python', of({ pattern: '(?i)\\A(?P<code>[a-z]{2})\\Z' }), ['EN'], ['eng']],
  ['POSIX classes and bare braces', of({ pattern: '^{[[:digit:]]+}$' }), ['{12}'], ['{a}']],
  ['lookaheads with needless escapes', of({ pattern: '^(?=.*[\\!\\@])(?!.*\\ ).{3,}$' }), ['ab!'], ['abc', 'a b!']],
  ['required on the argument', of({ type: 'string', required: true }), ['a'], [undefined]],
  ['one required name', of({}, { required: 'x' }), [1], [undefined]],
  ['types of other languages', of({ type: ['INTEGER', 'str', null] }), [1, 'a', null], [1.5]],
  ['any type', of({ type: 'any' }), [1, [], null], []],
  ['a bare type', of('string'), ['a'], [1]],
  ['nulls and empty lists', of({ type: 'object', properties: [], enum: null, items: null, anyOf: [] }), [{}], [1]],
  ['quoted limits', of({ minimum: '1', maxLength: '2' }), [1, 'ab'], [0, 'abc']],
  ['definitions in a nested schema', of({ $ref: '#/$defs/N', $defs: { N: { type: 'number' } } }), [1], ['a']],
  ['moved definitions', of({ $ref: '#/components/schemas/N' }, { $defs: { N: { type: 'number' } } }), [1], ['a']],
  ['OpenAPI components', of({ $ref: '#/components/schemas/N' }, { components: { schemas: { N: 'int' } } }), [1], ['a']],
  ['a repeated $id', of({ $id: 'N', type: 'array', items: { $id: 'N', type: 'number' } }), [[1]], [['a']]],
  ['an example that looks like a schema', of({ type: 'object', example: { pattern: '*.ts' } }), [{}], [1]],
  ['long ids to choose from', of({ type: 'integer', enum: [ID] }), [ID], [ID - 1n, ID + 1n, 1]],
  ['long ids that must differ', of({ uniqueItems: true }), [[ID, ID + 1n]], [[ID, ID]]],
  ['the range of 64 bits', of({ minimum: -(2n ** 63n), maximum: 2n ** 63n - 1n }), [5, 2n ** 63n - 1n], [2n ** 63n]],
])('enforces %s', (_name, schema, good, bad) => {
  expectVerdicts(schema, good, bad);
  expect(clearSchema(schema).unchecked).toEqual([]);
});

test.each([
  ['x.pattern', of({ type: 'string', pattern: '(a)\\1' }), ['b'], [1]],
  ['x.pattern', of({ type: 'string', pattern: '*.ts' }), ['b'], [1]],
  ['x.type', of({ type: 'file', maxLength: 1 }), ['a', 1], ['ab']],
  ['x.$ref', of({ $ref: 'https://example.com/a.json' }, { required: ['x'] }), [1], [undefined]],
  ['x.$ref', of({ $ref: '#/properties/x' }), [1], []],
  ['x.enum', of({ type: 'array', enum: ['a', 'b'] }), [['a']], ['a']],
  ['x.multipleOf', of({ multipleOf: 0 }), [3], []],
  ['x', of('The city to look up'), [1], []],
  ['x.not.pattern', of({ not: uncheckable }), ['c'], []],
  ['x.oneOf.0.pattern', of({ oneOf: [uncheckable, { const: 'c' }] }), ['c'], [1]],
  [
    'x.patternProperties.a(?=b)',
    of({ patternProperties: { 'a(?=b)': {} }, additionalProperties: false }),
    [{ ab: 1 }],
    [],
  ],
])('notes %s, and enforces the rest of %j', (place, schema, good, bad) => {
  expectVerdicts(schema, good, bad);
  expect(clearSchema(schema).unchecked.map(({ path }) => path.slice(1).join('.'))).toEqual([place]);
});

test('a message quotes the true digits', () => {
  expect(createValidator(of({ maximum: ID }))({ x: ID + 1n })).toEqual([`x: ${ID + 1n} is greater than ${ID}.`]);
});

test('a provider gets a standard schema, with the patterns that only a model can heed', () => {
  expect(standardSchema(of({ ...uncheckable, type: 'STRING', required: true, description: null }))).toEqual(
    of(uncheckable, { required: ['x'] }),
  );
});
