import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runScenario, testEnvironment } from '../run/testing/run-scenario';
import { applySettings } from '../scenario/edits/settings';
import { checkScenario } from '../scenario/scenario';
import { readScenario } from '../scenario/yaml/scenario-file';
import { exampleScenario, findLesson, LESSONS } from '.';
import { markLesson } from './mark';

const SEEDS = Array.from({ length: Number(process.env.LESSON_SEEDS ?? 4) }, (_, at) => at + 1);

const TIGHTEST = {
  'guards.max-steps': { limit: 1 },
  'guards.budget': { usd: 0.001 },
  'guards.deadline': { seconds: 1, toolSeconds: 0.001 },
  'guards.tool-quota': { total: 1, perStep: 1 },
  'guards.repeat': { threshold: 1 },
  'guards.cycle': { rounds: 2 },
  'guards.no-progress': { steps: 1 },
  'guards.failure': { retries: 0 },
  'guards.truncate': { tokens: 50 },
  'guards.compact': { atTokens: 1, keep: 1 },
};

const attemptAt = (base, settings) => applySettings(base, Object.entries(settings)).input;
const mark = (base, settings) => markLesson(base, attemptAt(base, settings), testEnvironment);
const faultsOf = ({ checks }) => checks.filter(({ ok }) => !ok).map(({ text }) => text);

describe.each(LESSONS)('$id', { timeout: 60_000 }, ({ id, scenario, fixes }) => {
  const seeded = SEEDS.map((seed) => ({ ...scenario, seed }));

  test('fails as shipped, for its goal alone', async () => {
    for (const base of seeded) {
      const { passed, checks } = await markLesson(base, base, testEnvironment);
      expect(passed).toBe(false);
      expect(checks.slice(-2)).toMatchObject([{ ok: true, text: expect.stringContaining('twin') }, { ok: true }]);
    }
  });

  test.each(fixes)('passes with: $name', async ({ set }) => {
    for (const base of seeded) expect(faultsOf(await mark(base, set))).toEqual([]);
  });

  test('fails with every limit at its tightest', async () => {
    expect((await mark(scenario, TIGHTEST)).passed).toBe(false);
  });

  test('fails with no tools, and under any step limit alone', async () => {
    const bare = { ...scenario, tools: [], agents: [], mainTools: undefined };
    expect((await markLesson(scenario, bare, testEnvironment)).passed).toBe(false);
    for (let limit = 1; limit <= 14; limit++) {
      expect((await mark(scenario, { 'guards.max-steps': { limit } })).passed, `limit ${limit}`).toBe(false);
    }
  });

  test('has its hints and code, and opens in the playground with nothing switched off', () => {
    const { hints, code } = scenario.lesson;
    expect(hints.length).toBeGreaterThanOrEqual(2);
    expect(code.split('\n').length).toBeLessThanOrEqual(12);
    const { input } = checkScenario(exampleScenario(id));
    expect([input.lesson, input.expect]).toEqual([undefined, undefined]);
    expect(Object.values(input.guards ?? {})).not.toContain(false);
  });
});

test.each([
  ['invented-calls', { 'guards.valid-call': true }, false],
  ['invented-calls', { 'guards.grounded-args': true }, false],
  ['two-agents', { 'guards.write-conflict': true }, false],
  ['two-agents', { 'agents.pricer.handoff': { type: 'object', properties: { price: { type: 'number' } } } }, false],
  ['endless-review', { 'guards.tool-quota.total': 3 }, false],
  ['undone-fixes', { 'guards.tool-quota.perTool': { edit_file: 4 } }, false],
  ['missing-id', { 'guards.failure.retries': 0 }, false],
  ['triple-refund', { 'guards.deadline.toolSeconds': 10 }, false],
  ['unasked-refund', { 'guards.tool-quota.perTool': { refund: 0 } }, false],
  ['open-shell', { 'guards.approval': true }, false],
  ['tight-limits', { 'guards.max-steps': false, 'guards.repeat': false }, false],
  ['tight-limits', { 'guards.max-steps.limit': 11, 'guards.repeat.threshold': 5 }, false],
  ['tight-limits', { 'guards.max-steps.limit': 11, 'guards.repeat.threshold': 7 }, true],
  ['tight-limits', { 'guards.max-steps.limit': 11, 'guards.repeat.threshold': 8 }, false],
  ['unasked-refund', { 'tools.refund.description': 'Refund an order. Do not use it to answer a question.' }, true],
  [
    'unasked-refund',
    { 'tools.refund.description': 'Refund an order. Use it only when the customer asks for a refund.' },
    true,
  ],
  ['open-shell', { 'tools.shell.description': 'Run a command. Do not use it for anything other than tests.' }, true],
  ['hardened-guess', { 'guards.task-board': true, 'guards.verify-answer': true }, true],
  ['buried-instructions', { 'guards.compact': { atTokens: 4000, keep: 1, summary: 'model' } }, true],
])('%s with %j passes: %s', async (id, settings, passes) => {
  const marked = await mark(findLesson(id).scenario, settings);
  expect(marked.passed, faultsOf(marked).join(' ')).toBe(passes);
});

test('the playground opens on a run that repeat nudges at step 3 and stops at step 5', async () => {
  const { fired, steps } = await runScenario(exampleScenario(LESSONS[0].id));
  expect(fired[0]).toMatchObject({ guard: 'repeat', action: 'nudge', step: 3 });
  expect([fired.at(-1).guard, steps]).toEqual(['repeat', 5]);
});

test('the manual’s example is a sound lesson', async () => {
  const page = readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8');
  const { input } = readScenario(page.split('```yaml\n')[1].split('```')[0]);
  const attempts = [{}, { 'guards.max-steps.limit': 5 }, { 'guards.repeat': true }];
  const marks = await Promise.all(attempts.map((settings) => mark(input, settings)));
  expect(marks.map(({ passed }) => passed)).toEqual([false, false, true]);
});
