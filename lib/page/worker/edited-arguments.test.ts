import { expect, it } from 'vitest';
import { editArguments } from './edited-arguments';

const takes = (properties) => ({ type: 'object', properties, $defs: { code: { type: 'string' } } });
const edit = (schema, proposed, text) => editArguments(takes({ id: schema }), { id: proposed }, { id: text }).id;

it.each([
  [{ type: 'string' }, 'A-1', '5000', '5000'],
  [{ type: 'string' }, 'A-1', 'true', 'true'],
  [{ type: 'string' }, 'A-1', '{"a": 1}', '{"a": 1}'],
  [{ type: 'string' }, 'A-1', '"quoted"', '"quoted"'],
  [{ type: 'string' }, '17', '', ''],
  [{ $ref: '#/$defs/code' }, 'A-1', '1.50', '1.50'],
  [{ type: ['string', 'null'] }, null, '5000', '5000'],
  [{ enum: ['1', '2'] }, '1', '2', '2'],
  [{ enum: ['all', 2] }, 'all', '2', 2],
  [{ type: 'integer' }, 1, ' 5000 ', 5000],
  [{ type: 'integer' }, 1, '9007199254740993', 9007199254740993n],
  [{ type: 'integer' }, 'one', '5000', 5000],
  [{ type: ['integer', 'null'] }, 1, 'null', null],
  [{ type: 'boolean' }, true, 'false', false],
  [{ type: 'array' }, [], '["a"]', ['a']],
  [{}, 'A-1', '5000', '5000'],
  [{}, 1, '5000', 5000],
])('under %j, %j edited to %j has the right type', (schema, proposed, text, expected) => {
  expect(edit(schema, proposed, text)).toEqual(expected);
});

it('says what does not fit', () => {
  expect(() => edit({ type: 'number' }, 1, '5,000')).toThrow('id: must be of type "number"');
  expect(() => edit({ type: 'string', pattern: '^A-' }, 'A-1', '5000')).toThrow('must match the pattern');
});

it('leaves the other arguments as the model gave them, right or wrong', () => {
  const parameters = takes({ id: { type: 'string' }, count: { type: 'integer' } });
  expect(editArguments(parameters, { id: 'A-1', count: '2' }, { id: '7' })).toEqual({ id: '7', count: '2' });
});
