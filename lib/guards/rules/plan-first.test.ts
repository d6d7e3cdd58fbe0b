import { expect, test } from 'vitest';
import { approveAll } from '../../run/answers';
import { runScenario } from '../../run/testing/run-scenario';
import { TOOL_SETS } from '../../tools/ready-made';
import { call, tableOf, tool } from '../testing/story';
import { approval } from './approval';
import { planFirst } from './plan-first';

const tools = [tool('read'), tool('write', 'modify'), tool('delete', 'destructive'), tool('shell', 'destructive')];
const planOf = (name, ...targets) => ({ summary: 'Fix it.', steps: [{ tool: name, targets }] });
const propose = (plan, more) => call('propose_plan', plan, 'ok', more);
const plan = propose(planOf('write', 'a.txt', 'src/'));
const write = (path) => call('write', { path, content: 'text' });

tableOf(
  planFirst,
  [
    { name: 'reading needs no plan', steps: [call('read', { path: 'b.txt' })] },
    {
      name: 'a write with no plan',
      steps: [write('a.txt')],
      fires: ['block at 1'],
      advises: 'propose_plan',
      outcomes: ['blocked'],
    },
    {
      name: 'only the question, when the work keeps to the plan',
      steps: [plan, write('./a.txt'), write('src/b/c.ts')],
      fires: ['ask at 1'],
      outcomes: ['ok', 'ok', 'ok'],
      gauge: 0,
    },
    { name: 'a denied plan', steps: [{ ...plan, deny: true }, write('a.txt')], fires: ['ask at 1', 'block at 2'] },
    {
      name: 'a write in the same step as its plan',
      steps: [[plan, write('a.txt')]],
      fires: ['ask at 1', 'block at 1'],
    },
    {
      name: 'another file, a way out of the folder, and another tool',
      steps: [plan, write('b.txt'), write('src/../b.txt'), call('delete', { path: 'a.txt' }), call('delete')],
      fires: ['ask at 1', 'block at 2', 'block at 3', 'block at 4', 'block at 5'],
      gauge: 4,
    },
    {
      name: 'more than the planned command',
      steps: [
        propose(planOf('shell', 'make')),
        call('shell', { command: 'make' }),
        call('shell', { command: 'make; make clean' }),
      ],
      fires: ['ask at 1', 'block at 3'],
    },
    {
      name: 'what a person edited out of the plan',
      steps: [{ ...plan, edit: planOf('write', 'src/') }, write('src/a'), write('a.txt')],
      fires: ['ask at 1', 'block at 3'],
    },
    {
      name: 'a new plan replaces the old',
      steps: [plan, propose(planOf('write', 'b.txt')), write('b.txt'), write('a.txt')],
      fires: ['ask at 1', 'ask at 2', 'block at 4'],
    },
    {
      name: 'a write edited out of the plan',
      alongside: [[approval]],
      steps: [plan, { ...write('a.txt'), edit: { path: 'b.txt' } }],
      fires: ['ask at 1', 'block at 2'],
    },
    {
      name: 'a note asks nobody',
      options: { action: 'note' },
      steps: [write('a.txt'), plan],
      fires: ['note at 1'],
      outcomes: ['ok', 'ok'],
    },
  ],
  { tools },
);

test.each([true, false])('the careful mock follows the advice, and writes only after a yes (%s)', async (yes) => {
  const { task, tools, world } = TOOL_SETS.find(({ id }) => id === 'files');
  const guards = { 'plan-first': true, approval: false };
  const { status, effects } = await runScenario({ task, tools, world, guards }, { respond: approveAll(yes) });
  expect({ status, effects: effects.length }).toEqual({ status: 'answered', effects: yes ? 1 : 0 });
});
