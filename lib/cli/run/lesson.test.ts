import { expect, test } from 'vitest';
import { builtCommand } from '../testing/command';

const { runJson } = builtCommand();

test.each([
  [['1', '--set', 'guards.repeat=true', '--seed', '3'], 0, true],
  [['1', '--set', 'guards.max-steps.limit=5'], 1, false],
  [['missing-id', '--set', 'tools.3=ask_user'], 0, true],
  [['1', '--set', 'model.behaviour=careful'], 0, undefined],
  [['1', '--set', 'tools=[]'], 1, undefined],
])('run %j exits %i, with a mark of %s', async (args, code, passed) => {
  const ended = await runJson(args);
  expect([ended.code, ended.result.mark?.passed]).toEqual([code, passed]);
  expect(ended.stderr.includes('does not count as solving it')).toBe(passed === undefined);
});
