import { expect, test } from 'vitest';
import { ALL_OFF } from '../guards/registry';
import { checkScenario } from '../scenario/scenario';
import { TOOL_SETS } from '../tools/ready-made';
import { readinessOf } from './readiness';

const edit = { name: 'edit', sideEffect: 'modify', requires: 'write', parameters: { properties: { path: {} } } };

function gapsOf({ guards = {}, tools = [edit] }) {
  const checks = readinessOf(checkScenario({ task: 'Work.', guards, tools: ['give_up', ...tools] }).scenario);
  expect(checks).toHaveLength(9);
  return checks.filter(({ ok }) => !ok).map(({ id, control }) => `${id} at ${control.join('.')}`);
}

test.each(TOOL_SETS)('the $id tools are ready under the default guards', ({ tools }) => {
  expect(gapsOf({ tools })).toEqual([]);
});

test.each([
  [{ 'max-steps': { action: 'note' } }, ['steps at guards.max-steps']],
  [{ 'max-steps': { limit: 100_000 } }, ['steps at guards.max-steps']],
  [{ 'max-steps': { action: ['nudge', 'stop'] } }, []],
  [{ budget: { usd: 5000 } }, ['money at guards.budget']],
  [{ budget: { action: ['ask', 'nudge'] } }, ['money at guards.budget']],
  [{ deadline: { seconds: 1_000_000 } }, ['time at guards.deadline']],
  [{ repeat: { threshold: 999 } }, ['loops at guards.repeat']],
  [{ 'no-progress': false }, ['loops at guards.no-progress']],
  [{ approval: { from: 'destructive' } }, ['writes at guards.approval']],
  [{ approval: { action: ['note', 'ask'] } }, ['writes at guards.approval']],
  [{ approval: false, 'plan-first': true }, []],
  [{ approval: false, permission: true }, []],
  [{ approval: false, permission: { granted: ['write'] } }, ['writes at guards.approval']],
  [{ approval: false, 'allow-list': { rules: [{ tool: 'edit', argument: 'path', allow: ['src/**'] }] } }, []],
  [{ compact: { atTokens: 900_000 } }, ['context at guards.compact']],
  [{ truncate: { action: 'note' } }, ['context at guards.truncate']],
  [{ 'verify-answer': { action: 'note' } }, ['answers at guards.verify-answer']],
])('%j leaves the gaps %j', (guards, gaps) => {
  expect(gapsOf({ guards })).toEqual(gaps);
});

test.each([
  [{ error: 'Error' }, false],
  [{ error: 'Request failed: {{id}}' }, false],
  [{ error: '系统错误' }, false],
  [{ result: 'Error' }, false],
  [{ sequence: [{ result: 'ok' }, { error: { message: 'Something went wrong' } }] }, false],
  [{ error: 'Order {{id}} does not exist.' }, true],
  [{ error: '订单不存在' }, true],
  [{ error: { code: 'NOT_FOUND', recoverable: false } }, true],
])('the response %j is useful: %s', (response, useful) => {
  const tools = [edit, { name: 'get_order', sideEffect: 'read-only', responses: [response] }];
  expect(gapsOf({ tools })).toEqual(useful ? [] : ['errors at tools.2']);
});

test('with every guard off and no way out, only the errors are left to pass', () => {
  const checks = readinessOf(checkScenario({ task: 'Work.', tools: [edit], guards: ALL_OFF }).scenario);
  expect(checks.filter(({ ok }) => ok).map(({ id }) => id)).toEqual(['errors']);
  expect(checks.find(({ id }) => id === 'money')).toMatchObject({ detail: 'The budget guard is off.', lesson: 2 });
});
