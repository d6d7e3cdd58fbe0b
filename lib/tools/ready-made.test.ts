import { expect, it } from 'vitest';
import { runScenario } from '../run/testing/run-scenario';
import { TOOL_SETS } from './ready-made';

const EXPECTED = {
  files: { says: 'config.yaml', changes: ['files/config.yaml'] },
  orders: { says: 'out of stock', changes: ['reports/R-2'] },
  search: { says: 'two years', changes: [] },
  mail: { says: 'overdue', changes: ['drafts/D-3'] },
  'test-runner': { says: '2 passed, 0 failed', changes: ['files/src/total.js'] },
};

it.each(TOOL_SETS)(
  'careful completes the task of $id, and no guard but approval fires',
  async ({ id, tools, world, task }) => {
    const { status, answer, fired, log } = await runScenario({ task, tools, world, guards: { approval: false } });
    expect({ status, fired }).toEqual({ status: 'answered', fired: [] });
    expect(answer).toContain(EXPECTED[id].says);
    expect(log.flatMap(({ changes = [] }) => changes.map(({ path }) => path))).toEqual(EXPECTED[id].changes);
  },
);
