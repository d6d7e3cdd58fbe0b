import { expect, test } from 'vitest';
import { createCallCheck } from '../../guards/arguments/check';
import { compilePattern } from './linear-pattern';
import { createValidator } from './schema-validator';

const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const of = (x, more = {}) => ({ type: 'object', properties: { x }, ...more });
const tree = { type: 'object', properties: { kids: { type: 'array', items: { $ref: '#/$defs/tree' } } } };

test.each([
  ['a draft 4 bound', of({ minimum: 0, exclusiveMinimum: true }), [0.5], [0]],
  ['a draft 4 bound, declared', of({ maximum: 5, exclusiveMaximum: true }, { $schema: DRAFT_4 }), [4], [5]],
  ['a draft 4 bound that is not exclusive', of({ minimum: -1, exclusiveMinimum: false }), [-1, 0], [-2]],
  ['a tuple', of({ items: [{ type: 'string' }], additionalItems: false }), [['a']], [[1], ['a', 'b']]],
  ['a newer tuple', of({ prefixItems: [{ type: 'string' }], items: false }), [['a']], [[1], ['a', 'b']]],
  ['dependencies', of({ dependencies: { a: ['b'] } }, { $schema: DRAFT_7 }), [{ a: 1, b: 1 }], [{ a: 1 }]],
  ['definitions', of({ $ref: '#/definitions/n' }, { definitions: { n: { type: 'integer' } } }), [1], [1.5, '1']],
  [
    'a recursive reference',
    of({ $ref: '#/$defs/tree' }, { $defs: { tree } }),
    [{ kids: [{ kids: [] }] }],
    [{ kids: [1] }],
  ],
  ['nullable', of({ type: 'string', enum: ['a'], nullable: true }), [null, 'a'], ['b', 1]],
  ['a nullable reference', of({ $ref: '#/$defs/tree', nullable: true }, { $defs: { tree } }), [null, {}], [1]],
  ['null without nullable', of({ type: 'string' }), ['a'], [null]],
  [
    'arguments named like keywords',
    of({ properties: { pattern: { type: 'string' }, nullable: false } }),
    [{ pattern: '(' }],
    [{ pattern: 1 }, { nullable: 1 }],
  ],
  ['cents', of({ multipleOf: 0.01 }), [19.99], [0.001]],
  ['a pattern beside a format', of({ format: 'email', pattern: '\\.org$' }), ['a@b.org'], ['a@b.com', 'b.org']],
  ['a pattern that would backtrack', of({ pattern: '^(a+)+$' }), ['aaa'], [`${'a'.repeat(5000)}!`]],
  ['a format that would backtrack', of({ format: 'url' }), ['https://example.com/a'], [`http://${'a'.repeat(80)} !`]],
  [
    'patterns for names',
    of({ patternProperties: { '^(a+)+$': { type: 'number' }, '^a': { minimum: 1 } }, additionalProperties: false }),
    [{ aa: 1, 'a.(': 'text' }],
    [{ aa: 'text' }, { aa: 0 }, { b: 1 }, { [`${'a'.repeat(99)}!`]: 0 }],
  ],
])('%s', (_name, schema, good, bad) => {
  const before = structuredClone(schema);
  const validate = createValidator(schema);
  for (const x of good) expect(validate({ x })).toEqual([]);
  for (const x of bad) expect(validate({ x })).not.toEqual([]);
  expect(schema).toEqual(before);
});

const doubling = Object.fromEntries(
  Array.from({ length: 60 }, (_, n) => [
    n,
    n < 59 ? { allOf: [{ $ref: `#/$defs/${n + 1}` }, { $ref: `#/$defs/${n + 1}` }] } : {},
  ]),
);

test.each([
  ['a schema that is all of itself', { allOf: [{ $ref: '#' }] }],
  ['references that double at each turn', { $ref: '#/$defs/0', $defs: doubling }],
])('a call is refused, without a throw or a hang, under %s', (_name, parameters) => {
  const check = createCallCheck(new Map([['t', { name: 't', description: '', parameters }]]));
  expect(check({ call: 1, tool: 't', arguments: { x: 'a' } })?.problem).toContain('could not be checked');
});

test.each([
  '^[A-Z]-\\d+$',
  '^\\p{Script=Han}+$',
  '^\\s*\\S.$',
  '(?<!A)-1',
  '^(?!\\.)(?!.*\\.\\.)([a-z.]+)@(?:[a-z]+\\.)+[a-z]{2,}$',
  '^(?=.*[)(|\\d])(?=.*(a|A)).{4,}$',
])('%s means what it does in JavaScript', (pattern) => {
  const texts = ['A-17', 'B-1', 'a-17', '订单', '\u00a0ab', 'a.b@c.de', '.a@c.de', 'a..b@c.de', 'abcd', ''];
  expect(texts.filter(compilePattern(pattern))).toEqual(texts.filter((text) => new RegExp(pattern, 'u').test(text)));
});

test.each(['(a)\\1', 'a(?=b)', '^(?=a)a|b'])('%s cannot be run in linear time, and is refused', (pattern) => {
  expect(() => compilePattern(pattern)).toThrow();
});
