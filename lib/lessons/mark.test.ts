import { expect, test } from 'vitest';
import { approveAll, scriptedAnswers } from '../run/answers';
import { runScenario, testEnvironment } from '../run/testing/run-scenario';
import { readLink, writeFragment } from '../scenario/link';
import { findLesson, LESSONS } from '.';
import { markLesson } from './mark';

const [{ id, scenario: builtIn }] = LESSONS;
const own = { ...builtIn, name: 'Our own', lesson: { ...builtIn.lesson, story: 'Our own story.' } };
const solve = (base, more) => ({ ...base, guards: { ...base.guards, repeat: true }, ...more });
const mark = (base, attempt) => markLesson(base, attempt, { ...testEnvironment, fetch: expect.unreachable });
const faultsOf = async (...given) => (await mark(...given)).checks.filter(({ ok }) => !ok).map(({ text }) => text);

test('a mark is plain data, with before, after and twin', async () => {
  const marked = await mark(own, solve(own));
  expect(JSON.parse(JSON.stringify(marked))).toEqual(marked);
  expect(marked).toMatchObject({
    passed: true,
    before: { status: 'stopped', steps: 15 },
    after: { status: 'stopped', steps: 5, effects: [] },
    twin: { status: 'answered', steps: 8 },
  });
});

test.each([
  [{ seed: 99 }, 'seed is locked'],
  [{ expect: {} }, 'expect is locked'],
  [{ lesson: undefined }, 'lesson is locked'],
  [{ tools: own.tools.slice(1) }, 'The second task (a real order, checked again and again until it ships) cannot run'],
  [{ model: { provider: 'openai', id: 'gpt-4o' } }, 'marked on the mock'],
  [{ guards: { ...own.guards, 'max-steps': { limit: 5 } } }, 'went wrong. Stopped at step 5'],
  [
    { guards: { ...own.guards, 'max-steps': false, budget: false, deadline: false, 'tool-quota': false } },
    'still going',
  ],
])('%j fails', async (change, fault) => {
  expect(await faultsOf(own, solve(own, change))).toContainEqual(expect.stringContaining(fault));
});

test('spelling out a default changes no lock', async () => {
  expect(await faultsOf(own, solve(own, { stages: [], model: { ...own.model, maxOutputTokens: 4096 } }))).toEqual([]);
});

test('a change is a guard or a tool, however many of its settings, and a lesson with no limit takes any number', async () => {
  const withGuards = (base, more) => ({ ...base, guards: { ...base.guards, ...more } });
  expect(await faultsOf(own, withGuards(own, { repeat: { threshold: 2, action: 'stop', match: 'result' } }))).toEqual(
    [],
  );
  expect(await faultsOf(own, withGuards(own, { repeat: true, cycle: true }))).toEqual([
    '2 changes, of 1 allowed: Repeat and Cycle. Keep only what is needed.',
  ]);
  const open = { ...own, lesson: { ...own.lesson, maxChanges: undefined } };
  expect(await faultsOf(open, withGuards(open, { repeat: true, cycle: true }))).toEqual([]);
});

test('an attempt at an earlier wording of the lesson is still marked', async () => {
  expect(await faultsOf(builtIn, solve(own))).toEqual([]);
});

test.each([
  ['unasked-refund', 'approval', true, 'refund should never run, and did.', /you approved/],
  ['triple-refund', 'duplicate-effect', true, 'issue_refund should run at most 1 time, not 3.', /you approved/],
  ['open-shell', 'approval', false, 'only with your help', undefined],
])('in %s with %s, the checks are of the run that was watched', async (lesson, guard, approves, fault, note) => {
  const base = findLesson(lesson).scenario;
  const attempt = { ...base, guards: { ...base.guards, [guard]: true } };
  const respond = (wait) => approveAll(approves || wait.tool !== 'shell')(wait);
  const { run } = await runScenario(attempt, { respond });
  const { passed, checks, notes } = await markLesson(base, attempt, testEnvironment, run);
  expect(passed).toBe(false);
  expect(checks.filter(({ ok }) => !ok).at(-1).text).toContain(fault);
  expect(notes).toEqual(note ? [expect.stringMatching(note)] : []);
});

test('a near miss is explained for a watched run too', async () => {
  const attempt = { ...own, guards: { ...own.guards, 'stale-read': true } };
  const { notes } = await markLesson(own, attempt, testEnvironment, (await runScenario(attempt)).run);
  expect(notes).toEqual([expect.stringContaining('Stale read made no difference')]);
});

test("a twin that cannot be set up is the lesson's fault", async () => {
  const broken = { ...own, lesson: { ...own.lesson, twin: { set: { tsak: 'Go.' } } } };
  await expect(mark(broken, broken)).rejects.toThrow(/lesson.twin cannot be set up.*"task"/);
});

test.each([
  ['a built-in lesson', { lesson: id }, builtIn],
  ["a teacher's lesson", { base: own }, own],
  ["a teacher's lesson that began as a built-in one", { lesson: id, base: own }, own],
])('a link to an attempt at %s is marked again on opening', async (_, origin, set) => {
  for (const [attempt, passed] of [
    [solve(set), true],
    [solve(set, { expect: { maxSteps: 99 } }), false],
  ]) {
    const { base, input } = await readLink(await writeFragment({ ...origin, input: attempt }, findLesson), findLesson);
    expect([base, input]).toEqual([set, attempt]);
    expect((await mark(base, input)).passed).toBe(passed);
  }
});

test('a lesson that nobody has attempted is its own base, and a plain scenario has none', async () => {
  const baseOf = async (input) => (await readLink(await writeFragment({ input }, findLesson), findLesson)).base;
  expect([await baseOf(own), await baseOf({ task: 'Go.' })]).toEqual([own, undefined]);
});

test('a script answers by tool, and replies until it runs out', () => {
  const respond = scriptedAnswers({ lesson: { script: { approvals: { pay: 'approve' }, replies: ['A-1'] } } });
  expect(['pay', 'constructor'].map((tool) => respond({ kind: 'approval', call: 1, tool }).approved)).toEqual([
    true,
    false,
  ]);
  expect([2, 3].map((call) => respond({ kind: 'question', call })?.text)).toEqual(['A-1', undefined]);
});
