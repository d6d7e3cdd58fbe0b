import { describe, expect, test } from 'vitest';
import { ALL_OFF } from '../guards/registry';
import { emptySearch } from '../lessons/built-in/empty-search';
import { missingOrder } from '../lessons/built-in/missing-order';
import { EDIT_FILE } from '../tools/sets/files';
import { TEST_RUNNER } from '../tools/sets/test-runner';
import { runScenario } from './testing/run-scenario';

const LOOP_GUARDS = ['repeat', 'cycle', 'no-progress', 'failure', 'stale-read'];
const takes = (name, type = 'string') => ({ type: 'object', properties: { [name]: { type } }, required: [name] });
const mock = (behaviour, more = {}) => ({ provider: 'mock', behaviour, ...more });
const firings = ({ fired }) => fired.map(({ guard, action, step, call }) => [guard, action, step, call]);

/** The Loops guards as they come, with only a step cap beside them. */
const only = (ids) => ({ ...ALL_OFF, 'max-steps': { limit: 30 }, ...Object.fromEntries(ids.map((id) => [id, true])) });

describe('an id respelled against a bare error', () => {
  test('is nudged at the third call and stopped before the fifth runs', async () => {
    const result = await runScenario({ ...missingOrder.scenario, guards: {} });
    expect(firings(result).filter(([guard]) => LOOP_GUARDS.includes(guard))).toEqual([
      ['repeat', 'nudge', 3, 3],
      ['repeat', 'stop', 5, 5],
    ]);
    expect(result).toMatchObject({ stoppedBy: 'repeat', steps: 5, toolCalls: 4 });
  });

  test.each([2, 4, 5, 6, 8])('is left to repeat with a threshold of %i', async (threshold) => {
    const result = await runScenario({ ...missingOrder.scenario, guards: { repeat: { threshold } } });
    expect(firings(result)).toEqual([
      ['repeat', 'nudge', threshold, threshold],
      ['repeat', 'stop', threshold + 2, threshold + 2],
    ]);
  });
});

const editing = {
  task: 'In config.yaml, replace "timeout: 30" with "timeout: 60".',
  world: { files: { 'config.yaml': 'timeout: 30\n' } },
};

describe.each([
  ['repeat', missingOrder.scenario],
  ['no-progress', emptySearch.scenario],
  ['cycle', { ...editing, model: mock('flip-flop'), tools: [EDIT_FILE] }],
])('the kind of loop that %s is for', (id, scenario) => {
  test.each([
    ['alone', [id]],
    ['among the others', LOOP_GUARDS],
  ])('is stopped by it %s', async (_how, ids) => {
    const result = await runScenario({ ...scenario, guards: only(ids) });
    expect(result.stoppedBy).toBe(id);
  });
});

test.each([
  {
    name: 'a poll',
    calls: 9,
    task: 'Check the status of export E-9.',
    tools: [
      {
        name: 'export_status',
        parameters: takes('id'),
        responses: [
          { sequence: [...Array(8).fill({ result: { status: 'pending' } }), { result: { status: 'done' } }] },
        ],
      },
    ],
  },
  {
    name: 'a page-through',
    calls: 10,
    task: 'List all invoices.',
    tools: [
      {
        name: 'list_invoices',
        parameters: takes('page', 'integer'),
        responses: [
          { when: { page: 10 }, result: { items: ['INV-10'], hasMore: false } },
          { result: { items: ['INV-{{page}}'], hasMore: true } },
        ],
      },
    ],
  },
  {
    name: 'a batch',
    calls: 10,
    task: `Get the orders ${Array.from({ length: 10 }, (_, n) => `A-${101 + n}`).join(', ')}.`,
    tools: [{ name: 'get_order', parameters: takes('id'), responses: [{ result: { status: 'shipped' } }] }],
  },
  { name: 'edit-test work', calls: 3, task: TEST_RUNNER.task, tools: TEST_RUNNER.tools, world: TEST_RUNNER.world },
])('$name is left alone', async ({ name: _name, calls, tools, ...scenario }) => {
  const declared = tools.map((tool) => ({ sideEffect: 'read-only', ...tool }));
  const result = await runScenario({ ...scenario, tools: declared, guards: only(LOOP_GUARDS) });
  expect(result).toMatchObject({ status: 'answered', fired: [] });
  expect(result.toolCalls).toBeGreaterThanOrEqual(calls);
});
