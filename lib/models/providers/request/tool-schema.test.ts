import { expect, it } from 'vitest';
import { portableSchema } from './tool-schema';

const text = { type: 'string' };
const $defs = { input: { properties: { id: text }, required: ['id'], allOf: [{ $ref: '#' }] } };

it.each([
  ['nothing', {}, { properties: {} }],
  [
    'branches',
    {
      oneOf: [
        { properties: { kind: { const: 'a' }, id: text }, required: ['kind', 'id'] },
        { properties: { kind: { const: 'b' }, id: text }, required: ['kind'] },
      ],
    },
    { properties: { kind: { anyOf: [{ const: 'a' }, { const: 'b' }] }, id: text }, required: ['kind'] },
  ],
  ['a reference that loops', { $ref: '#/$defs/input', $defs }, { $defs, properties: { id: text }, required: ['id'] }],
  [
    'an array of anything',
    { properties: { default: { type: 'array', default: [{ type: 'array' }] } } },
    { properties: { default: { type: 'array', default: [{ type: 'array' }], items: {} } } },
  ],
])('makes a plain object of %s', (_, schema, portable) => {
  expect(portableSchema(schema)).toEqual({ type: 'object', ...portable });
});
