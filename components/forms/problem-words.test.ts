import { expect, test } from 'vitest';
import { scenarioJsonSchema } from '@/lib/scenario/schema';
import { problemInWords } from './problem-words';

const root = scenarioJsonSchema();
const input = { tools: [{ name: 'get_order' }], cases: [{}, {}] };

test.each([
  [['model', 'baseUrl'], 'is missing', 'Model › Address is missing'],
  [['tools', 0, 'responses', 1, 'read'], 'Write an entry', 'get_order › Response 2 › Entry to read: Write an entry'],
  [['guards', 'max-steps', 'limit'], 'must be a number', 'Max steps › Steps must be a number'],
  [['cases', 1, 'task'], 'is empty', 'Case 2 › Task is empty'],
  [['world', 'myOrders'], 'must be a map', 'World › myOrders must be a map'],
  [[], 'It is too large', 'It is too large'],
])('a problem at %j is placed as the forms would place it', (path, message, words) => {
  expect(problemInWords(root, input, { path, message })).toBe(words);
});
