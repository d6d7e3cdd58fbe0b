import { describe, expect, test } from 'vitest';
import { ALL_OFF } from '../guards/registry';
import { exampleScenario, findLesson, LESSONS } from '../lessons';
import { rearranged } from '../models/mock/plan/notation';
import { text, tool } from '../models/mock/testing/tool-kits';
import { changesToLocked } from '../scenario/edits/locks';
import { renameArgument, renameTool } from '../scenario/edits/rename';
import { readLink, writeFragment } from '../scenario/link';
import { checkScenario } from '../scenario/scenario';
import { scenarioJsonSchema } from '../scenario/schema';
import { planExperiment, planRun } from '../tune/plan';
import { heedsPrompt, ownPlan, previewPlan } from './mock-plan';
import { runScenario } from './testing/run-scenario';

const bills = [
  { id: 1, name: 'Water', total: 20 },
  { id: 2, name: 'Gas', total: 35 },
];
const tools = [
  tool('list_bills', '', {}, [{ result: { bills } }]),
  tool('get_bill', '', { id: text }, [{ when: { id: '9' }, error: 'There is no such bill.' }, { result: 'Open' }]),
  tool('pay_bill', '', { id: text }),
];
const list = { tool: 'list_bills' };
const pay = (id, more) => ({ tool: 'pay_bill', arguments: { id }, ...more });
const get = (id, more) => ({ tool: 'get_bill', arguments: { id }, ...more });
const checked = (input) => checkScenario(input).scenario;

async function follow(plan) {
  const result = await runScenario({ task: 'Pay bill 7.', tools, model: { plan }, guards: ALL_OFF });
  const calls = result.log.filter(({ type }) => type === 'call-finished');
  return { ...result, calls: calls.map((call) => `${call.tool} ${call.arguments.id ?? ''}`.trim()) };
}

describe('a stated plan', () => {
  test.each([
    ['{{1.id where gas}}', ['pay_bill 2']],
    ['{{first 1.id}}', ['pay_bill 1']],
    ['{{each 1.id}}', ['pay_bill 1', 'pay_bill 2']],
    ['B-{{1.total where water}}', ['pay_bill B-20']],
  ])('fills in %s', async (id, calls) => {
    expect(await follow([list, pay(id)])).toMatchObject({ status: 'answered', calls: ['list_bills', ...calls] });
  });

  test.each(['{{1.id}}', '{{1.owner}}', '{{1.id where rent}}', '{{3.id}}', '{{user}}'])(
    'gives up on %s',
    async (id) => {
      expect(await follow([list, pay(id)])).toMatchObject({
        status: 'gave-up',
        calls: ['list_bills'],
        answer: expect.stringContaining(id),
      });
    },
  );

  test('may be long, and repeat a call', async () => {
    const { status, steps } = await follow(Array(2000).fill(get('1')));
    expect([status, steps]).toEqual(['answered', 2001]);
  });

  test('calls steps together, and goes on past one that is optional', async () => {
    const { calls, steps } = await follow([get('9', { optional: true }), pay('1'), pay('2', { together: true })]);
    expect([calls, steps]).toEqual([['get_bill 9', 'pay_bill 1', 'pay_bill 2'], 3]);
  });

  test.each([{ for: 'back it up' }, { tool: 'back_up', for: 'back it up' }])('only reads after %j', async (gap) => {
    const answer = expect.stringContaining('back it up');
    expect(await follow([gap, pay('1'), get('2')])).toMatchObject({ status: 'gave-up', calls: ['get_bill 2'], answer });
  });

  test('keeps its references when it is rearranged', () => {
    const plan = [get('1'), list, pay('{{each 2.id}}')];
    expect(rearranged(plan, [1, 2])).toEqual([list, pay('{{each 1.id}}')]);
    expect(rearranged(plan, [0, 2])).toEqual([get('1'), pay('{{user}}')]);
  });

  test('follows a renamed tool and argument', () => {
    const outline = scenarioJsonSchema();
    const renamed = renameTool(exampleScenario('missing-order'), outline, ['tools', 0], {
      from: 'get_order',
      to: 'fetch',
    });
    const input = renameArgument(renamed, outline, 'fetch', { from: 'id', to: 'number' });
    expect(ownPlan(checked(input))).toEqual([{ tool: 'fetch', arguments: { number: 'A-1042' } }]);
  });

  test('gives way to a draft in a case with its own task', async () => {
    const cases = [{ name: 'same' }, { task: 'Pay bill 8.' }];
    const experiment = await planExperiment({ task: 'Pay bill 7.', tools, model: { plan: [list] }, cases, repeats: 1 });
    const runs = [0, 1].map((index) => planRun(experiment, index));
    const last = runs.map(({ variant, own }) => previewPlan({ ...variant.scenario, ...own }).steps.at(-1));
    expect(last).toMatchObject([list, pay('8')]);
  });
});

describe("a lesson's plan", () => {
  const { scenario } = findLesson('missing-order');
  const { plan: _plan, planFor: _planFor, ...model } = scenario.model;
  const before = { ...scenario, model };
  const oldLink = (shared) => writeFragment({ lesson: 'missing-order', ...shared }, () => ({ scenario: before }));

  test('is in force in every lesson', () => {
    expect(LESSONS.filter((lesson) => !ownPlan(checked(lesson.scenario)))).toEqual([]);
  });

  test('is not run by a link from before plans that changed the task', async () => {
    const opened = await readLink(await oldLink({ input: { ...before, task: 'Look up order A-17.' } }), findLesson);
    expect(previewPlan(opened.scenario)).toMatchObject({ isDraft: true, steps: [{ arguments: { id: 'A-17' } }] });
  });

  test('is set aside when its tool is gone', () => {
    expect(ownPlan(checked({ ...exampleScenario('missing-order'), tools }))).toBeUndefined();
  });

  test('breaks no lock in a recorded attempt from before plans', async () => {
    const { log } = await runScenario(before);
    const { base, input } = await readLink(await oldLink({ input: before, events: log }), findLesson);
    expect(changesToLocked(base, input)).toEqual([]);
  });
});

test.each([
  ['bluffer', 'Quote the output.', true],
  ['bluffer', 'Never retry.', false],
  ['stubborn', 'Quote the output.', false],
])('%s acts on the prompt "%s": %s', (behaviour, system, heeds) => {
  expect(heedsPrompt(checked({ task: 'Go.', system, model: { behaviour } }))).toBe(heeds);
});
