import { call, fails, hangs, tableOf, tool } from '../testing/story';
import { writeConflict } from './write-conflict';

const write = (path = 'a.md') => call('write', { path });
const read = (path = 'a.md') => call('read', { path });
const page = (name, title = 'Menu') => call(name, { title });
/** The helper takes these steps, then answers. */
const helper = (...steps) => [call('helper', { task: 'Go.' }), ...steps, 'Done.'];

tableOf(
  writeConflict,
  [
    {
      name: 'a write over a change made since the last read',
      steps: [read(), ...helper(write()), write()],
      fires: ['block at 5'],
      says: 'a.md was changed by helper at step 3, and the main agent has not read it since',
      advises: 'Read it again',
      gauge: 1,
    },
    { name: 'a second helper that never read', steps: [...helper(write()), ...helper(write())], fires: ['block at 5'] },
    {
      name: 'the same path, spelled otherwise',
      steps: [write('./docs/../a.md'), ...helper(write())],
      fires: ['block at 3'],
    },
    {
      name: 'a change that timed out',
      steps: [...helper(hangs('write', { path: 'a.md' })), write()],
      fires: ['block at 4'],
    },
    {
      name: 'a read that failed',
      steps: [...helper(write()), fails('read', { path: 'a.md' }), write()],
      fires: ['block at 5'],
    },
    {
      name: 'a read in the same step, not yet seen',
      steps: [...helper(write()), [read(), write()]],
      fires: ['block at 4'],
    },
    {
      name: 'a record known by the id in its receipt',
      steps: [...helper(call('add', { title: 'Bug' }, { id: 'T-1' })), call('write', { ticket_id: 'T-1' })],
      fires: ['block at 4'],
    },
    {
      name: 'Chinese argument names',
      steps: [call('write', { 文件: '甲.md' }), ...helper(call('write', { 文件: '甲.md' }))],
      fires: ['block at 3'],
    },
    {
      name: 'a page known by the title that it is read by',
      steps: [...helper(page('write')), page('write'), page('write', 'Hours'), page('read'), page('write')],
      fires: ['block at 4'],
    },
    { name: 'a write after reading again', steps: [read(), ...helper(write()), read(), write()] },
    {
      name: 'a record that a lookup gave',
      steps: [
        ...helper(call('write', { id: 'T-1' })),
        call('read', { q: 'Bug' }, { id: 'T-1' }),
        call('write', { id: 'T-1' }),
      ],
    },
    {
      name: 'one agent over its own changes',
      steps: [write(), write(), ...helper(write('b.md'), write('b.md')), write()],
    },
    {
      name: 'two items of one project',
      steps: [call('write', { project_id: 1, id: 2 }), ...helper(call('write', { project_id: 1, id: 3 }))],
    },
    { name: 'a change that failed', steps: [...helper(fails('write', { path: 'a.md' })), write()] },
    { name: 'adding, which overwrites nothing', steps: [...helper(write()), call('add', { path: 'a.md' })] },
  ],
  {
    tools: [
      tool('read', 'read-only', { parameters: { required: ['title'] } }),
      tool('write', 'modify'),
      tool('add', 'create'),
      tool('helper'),
    ],
    agents: [{ name: 'helper', system: '', tools: ['read', 'write', 'add'] }],
  },
);
