import { expect, it } from 'vitest';
import { InputError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { readPastedTools } from './pasted';

const parameters = { type: 'object', properties: { id: { type: 'string' } } };
const plain = { name: 'get', description: 'Gets.' };
const read = (value) =>
  readPastedTools(typeof value === 'string' ? value : JSON.stringify(value)).map(({ tool }) => tool);

it.each([
  ['OpenAI Chat', { type: 'function', function: { ...plain, parameters, strict: true } }],
  ['OpenAI Responses', [{ type: 'function', ...plain, parameters }]],
  ['legacy functions', { model: 'm', messages: [], functions: [{ ...plain, parameters }] }],
  ['Anthropic', { tools: [{ type: 'custom', ...plain, input_schema: parameters }] }],
  ['an MCP reply', { jsonrpc: '2.0', id: 1, result: { tools: [{ ...plain, inputSchema: parameters }] } }],
  ['a fence and a BOM', `\ufeff\`\`\`json\n${JSON.stringify({ ...plain, parameters })}\n\`\`\`\n`],
])('reads %s', (_, value) => {
  expect(read(value)).toEqual([{ ...plain, parameters, sideEffect: 'destructive' }]);
});

it.each([
  [{ readOnlyHint: true }, { sideEffect: 'read-only' }],
  [
    { destructiveHint: false, idempotentHint: true },
    { sideEffect: 'create', idempotent: true },
  ],
  [{ title: 'Get' }, { sideEffect: 'destructive' }],
])('takes the annotations %j for %j', (annotations, expected) => {
  expect(read({ ...plain, annotations })[0]).toMatchObject(expected);
});

it.each([
  ['5 MB', (bytes) => JSON.stringify(plain).padEnd(bytes), LIMITS.scenarioBytes],
  ['256', (length) => Array.from({ length }, (_, index) => ({ name: `t${index}` })), LIMITS.tools],
])('takes up to the limit of %s and no more', (named, make, limit) => {
  expect(read(make(limit))).not.toEqual([]);
  expect(() => read(make(limit + 1))).toThrow(named);
});

it.each([
  [' ', 'nothing to read'],
  ['{\n "name": "a",\n}', 'line 3, column 1'],
  [{ model: 'm', messages: [] }, 'no tools'],
  [{ tools: [plain, { type: 'web_search_20250305', name: 'web_search' }] }, /tools\[1\].*web_search/],
  [{ tools: [plain, plain] }, 'tools[0] and tools[1]'],
  [[plain, 3], '[1] must be an object'],
  [{ description: 'Gets.' }, 'no name'],
  [parameters, 'only a schema'],
  [{ ...plain, schema: parameters }, 'under "schema"'],
  [{ ...plain, input_schema: { type: 'array' } }, 'input_schema.type'],
  [{ jsonrpc: '2.0', error: { message: 'Method not found' } }, 'Method not found'],
  [Array(257).fill(plain), 'limit is 256'],
  [`${'['.repeat(100)}${']'.repeat(100)}`, '64 levels'],
])('names the fault in bad input: %#', (value, message) => {
  expect(() => read(value)).toThrow(InputError);
  expect(() => read(value)).toThrow(message);
});

it.each([
  ['get_order_details', 'Get the status of an order.', 'read-only'],
  ['modify_user_address', 'Modify the default address of a user.', 'modify'],
  ['create_issue', 'Create an issue.', 'create'],
  ['update_payment', 'Update it. This cannot be undone.', undefined],
  ['find_and_replace', 'Find a text.', undefined],
  ['write_file', 'Write a file.', undefined],
  ['book_flight', 'Book a flight.', undefined],
  ['send_email', 'Send an email.', undefined],
  ['frobnicate', 'Reads well.', undefined],
])('suggests a level for %s only when its name leaves no doubt', (name, description, level) => {
  const [{ tool, suggested }] = readPastedTools(JSON.stringify({ name, description }));
  expect([tool.sideEffect, suggested]).toEqual(['destructive', level]);
});
