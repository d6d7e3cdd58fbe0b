import { expect, test } from 'vitest';
import { checkScenario } from '../../scenario/scenario';
import { TOOL_SETS } from '../../tools/ready-made';
import { suggestSetting } from './suggest';

test.each(TOOL_SETS)('opt-in guards start from a valid setting with the $id tools', ({ tools, task }) => {
  const input = { task, tools: ['give_up' as const, ...tools] };
  for (const id of ['spend-rate', 'allow-list', 'task-board', ...(tools.length > 1 ? ['prerequisite'] : [])]) {
    const { guards } = checkScenario({ ...input, guards: { [id]: suggestSetting(id, input) } }).scenario;
    expect(guards).toHaveProperty([id, 'action']);
  }
});

test('the permissions that only read are granted to start with', () => {
  const tools = [
    { name: 'look', sideEffect: 'read-only' as const, requires: 'orders:read' },
    { name: 'refund', requires: ['orders:read', 'orders:pay'] },
    { name: 'half written' },
  ];
  expect(suggestSetting('permission', { task: 'Go', tools })).toEqual({ granted: ['orders:read'] });
  expect(suggestSetting('prerequisite', { task: 'Go', tools })).toEqual({ rules: [{ tool: 'refund', after: 'look' }] });
});
