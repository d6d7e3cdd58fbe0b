import { call, fails, tableOf, tool } from '../testing/story';
import { approval } from './approval';
import { prerequisite } from './prerequisite';

const [check, draft, submit] = ['check', 'draft', 'submit'].map((name) => call(name, { id: 'A' }));
const sameId = { rules: [{ tool: 'submit', after: 'check', same: 'id' }] };

tableOf(
  prerequisite,
  [
    { name: 'the right order', steps: [check, draft, submit, submit] },
    {
      name: 'a skipped step, then mended',
      steps: [check, submit, draft, submit],
      fires: ['block at 2'],
      advises: 'call draft first',
      outcomes: ['ok', 'blocked', 'ok', 'ok'],
      gauge: 1,
    },
    { name: 'a first call that failed', steps: [fails('check'), draft], fires: ['block at 2'] },
    { name: 'a first call that was itself blocked', steps: [draft, submit], fires: ['block at 1', 'block at 2'] },
    {
      name: 'both in one step, before the result is read',
      steps: [[check, draft]],
      fires: ['block at 1'],
      outcomes: ['ok', 'blocked'],
    },
    { name: 'the same subject', options: sameId, steps: [check, submit] },
    {
      name: 'another subject',
      options: sameId,
      steps: [check, call('submit', { id: 'B' })],
      fires: ['block at 2'],
      says: 'check for "B"',
    },
    {
      name: 'an edit to another subject',
      options: sameId,
      tools: [tool('check'), tool('submit', 'modify')],
      alongside: [[approval]],
      steps: [check, { ...submit, edit: { id: 'B' } }],
      fires: ['block at 2'],
    },
  ],
  {
    options: {
      rules: [
        { tool: 'draft', after: 'check' },
        { tool: 'submit', after: 'draft' },
      ],
    },
  },
);
