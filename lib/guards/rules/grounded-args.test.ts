import { call, fails, tableOf, tool } from '../testing/story';
import { approval } from './approval';
import { groundedArgs } from './grounded-args';

const tools = [tool('get'), tool('search'), tool('read'), tool('write_file', 'modify'), tool('ask_user')];
const get = (id) => call('get', { order_id: id });
const read = (path) => call('read', { path });
const search = (result) => call('search', { query: 'anything' }, result);

tableOf(
  groundedArgs,
  [
    { name: 'an id from the task', steps: [get('A-1042')], gauge: 0 },
    {
      name: 'an id inside Chinese text',
      task: '请查询订单A-7的状态，并读取季度报告.md',
      steps: [get('A-7'), read('季度报告.md')],
    },
    {
      name: 'a path from the system prompt',
      system: 'Settings are in conf/app.yaml.',
      steps: [read('./conf/app.yaml')],
    },
    {
      name: 'ids from a result',
      steps: [search({ hits: { 'B-2': { related: [77], log: 'a\nC-3' } } }), get('B-2'), get(77), get('C-3')],
    },
    {
      name: 'a file from the listing of a folder',
      task: 'Look in src.',
      steps: [call('read', { path: 'src' }, 'a.ts\nb.ts'), read('src/b.ts')],
    },
    { name: 'an id from the user', steps: [call('ask_user', { question: 'Which?' }, 'It is Z-9.'), get('Z-9')] },
    { name: 'a new file, read back', steps: [call('write_file', { path: 'new.md' }), read('new.md')] },
    {
      name: 'an id that an error suggests',
      steps: [fails('get', { id: 'A-1042' }, 'Moved to A-2000.'), get('A-2000')],
    },
    {
      name: 'an invented id',
      steps: [get('A-1043')],
      fires: ['block at 1'],
      says: 'order_id "A-1043"',
      outcomes: ['blocked'],
      gauge: 1,
    },
    { name: 'part of a real id', steps: [get('A-104')], fires: ['block at 1'] },
    { name: 'an invented Chinese path', task: '读取季度报告.md', steps: [read('年度预算.md')], fires: ['block at 1'] },
    { name: 'one invented id in a list', steps: [call('get', { ids: ['A-1042', 'A-9'] })], fires: ['block at 1'] },
    { name: 'the same invention twice', steps: [get('X-9'), get('X-9')], fires: ['block at 1', 'block at 2'] },
    {
      name: 'an id that an error only echoes',
      steps: [fails('search', { query: 'X-9' }, 'Bad query X-9'), get('X-9')],
      fires: ['block at 2'],
    },
    {
      name: 'an id that an empty result echoes',
      steps: [call('search', { query: 'X-9' }, 'No results for X-9.'), get('X-9')],
      fires: ['block at 2'],
    },
    {
      name: 'only the named arguments',
      options: { arguments: ['search.query', 'owner.login'] },
      steps: [
        get('X-9'),
        call('get', { query: 'new' }),
        call('search', { query: 'new-1' }),
        call('get', { owner: { login: 'kim' } }),
      ],
      fires: ['block at 3', 'block at 4'],
    },
    {
      name: 'an edit to an unseen id',
      alongside: [[approval, { from: 'read-only' }]],
      steps: [{ ...get('A-1042'), edit: { order_id: 'A-1024' } }],
      fires: ['block at 1'],
    },
  ],
  { tools, task: 'Find order A-1042.' },
);
