import { expect, it } from 'vitest';
import * as z from 'zod';
import { GIVE_UP } from '../core/tool';
import { toolSchema, toTool } from './schema';

const toolOf = (input) => toTool(toolSchema.parse(input));
const placesOf = (input) =>
  toolSchema.safeParse({ name: 'a', ...input }).error?.issues.map(({ path }) => path.join('.'));

it('takes a tool for destructive and unsafe to repeat, unless it says otherwise', () => {
  expect(toolOf({ name: 'a' })).toMatchObject({ sideEffect: 'destructive', idempotent: false, costUsd: 0 });
  expect(toolOf({ name: 'a', sideEffect: 'read-only' }).idempotent).toBe(true);
});

it('fills in a built-in tool, and keeps a description of its own', () => {
  expect(toolOf({ name: 'give_up' })).toEqual(GIVE_UP);
  expect(toolOf({ name: 'give_up', description: 'Quit.' })).toEqual({ ...GIVE_UP, description: 'Quit.' });
});

it.each([
  [{ name: 'two words' }, 'name'],
  [{ name: 'ask_user', responses: [{ result: 'yes' }] }, 'responses'],
  [{ parameters: { type: 'string' } }, 'parameters.type'],
  [{ responses: [{ when: { id: 1 } }] }, 'responses.0'],
  [{ responses: [{ result: 1, error: 'no' }] }, 'responses.0.error'],
  [{ responses: [{ read: 'orders' }] }, 'responses.0.read'],
  [{ responses: [{ edit: 'files/a', find: 'x' }] }, 'responses.0.edit'],
  [{ responses: [{ sequence: [{ copies: 2, error: 'no' }] }] }, 'responses.0.sequence.0.copies'],
])('refuses %j at %s', (input, place) => {
  expect(placesOf(input)).toEqual([place]);
});

it('accepts references that resolve, and properties that are named like keywords', () => {
  const properties = { type: { $ref: '#/$defs/id' }, required: true, child: { $ref: '#' } };
  expect(placesOf({ parameters: { properties, $defs: { id: { type: ['string', 'null'] } } } })).toBeUndefined();
});

it('describes every key in its JSON Schema', () => {
  const { properties } = z.toJSONSchema(toolSchema, { io: 'input' });
  const keys = Object.entries({ ...properties, ...properties.responses.items.properties });
  expect(keys.filter(([, schema]) => !schema.description).map(([key]) => key)).toEqual([]);
});
