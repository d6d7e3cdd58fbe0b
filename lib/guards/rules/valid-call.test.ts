import { call, tableOf, times, tool } from '../testing/story';
import { approval } from './approval';
import { validCall } from './valid-call';

const parameters = {
  type: 'object',
  properties: { id: { type: 'string' }, mode: { enum: ['fast', 'full'] } },
  required: ['id'],
  additionalProperties: false,
};
const good = call('search', { id: 'A' });
const blocked = { fires: ['block at 1'], outcomes: ['blocked'], status: 'answered' };

tableOf(
  validCall,
  [
    { name: 'a good call', steps: [good], gauge: 0 },
    { name: 'no text for a tool without arguments', tools: [tool('ping')], steps: [call('ping', '')] },
    { name: 'a misspelled tool', steps: [call('serach')], advises: 'Did you mean "search"?', ...blocked },
    { name: 'a tool like none', steps: [call('shell')], advises: '"shell". The tools are search.', ...blocked },
    {
      name: 'a tool when there are none',
      tools: [],
      steps: [call('constructor')],
      advises: 'There are no tools',
      ...blocked,
    },
    { name: 'half of the JSON', steps: [call('search', '{"id":')], advises: 'not a valid JSON object', ...blocked },
    { name: 'null', steps: [call('search', 'null')], ...blocked },
    { name: 'a missing argument', steps: [call('search', {})], says: '"id" is missing.', ...blocked },
    {
      name: 'a wrong type',
      steps: [call('search', { id: 7 })],
      says: 'id: must be of type "string", not "number".',
      ...blocked,
    },
    {
      name: 'a wrong choice',
      steps: [call('search', { id: 'A', mode: 'x' })],
      says: 'mode: must be one of',
      ...blocked,
    },
    {
      name: 'an invented argument',
      steps: [call('search', { id: 'A', 深度: 1 })],
      says: '"深度" is not expected.',
      ...blocked,
    },
    {
      name: 'a ladder starts again after a good call',
      options: { action: ['block', 'stop'] },
      steps: [call('a'), good, call('b'), call('c')],
      fires: ['block at 1', 'block at 3', 'stop at 4'],
      gauge: 3,
    },
    { name: 'a note, once', options: { action: 'note' }, steps: times(3, call('search', {})), fires: ['note at 1'] },
    {
      name: "a person's edit that breaks the schema",
      alongside: [[approval]],
      steps: [call('search', { id: 'A' }, 'ok', { edit: { id: 1 } })],
      ...blocked,
    },
  ],
  { tools: [tool('search', 'modify', { parameters })] },
);
