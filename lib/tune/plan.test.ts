import { expect, test } from 'vitest';
import { reader } from '../run/testing/scripted';
import { checkScenario } from '../scenario/scenario';
import { builtSandbox } from '../tools/sandbox/testing/built-sandbox';
import { planExperiment, planRun } from './plan';
import { missingKeys, reviewExperiment } from './review';
import { distrustVariantPrices } from './variant';

const base = { task: 'Look.', tools: [reader('get_order'), reader('search')] };
const withVariant = (set, more = {}) => ({ ...base, variants: [{ name: 'a' }, { name: 'b', set }], ...more });
const second = async (input) => (await planExperiment(input)).variants[1].scenario;
const FREE = { input: 0, output: 0 };
const REAL = { 'model.provider': 'openai', 'model.id': 'gpt-4o' };

test.each([
  [withVariant({ 'tools.get_ordr.description': 'x' }), /variants\[1].*Did you mean "get_order"/],
  [withVariant({ 'tools.get_ordr': { description: 'x' } }), /there is no "get_ordr"/],
  [withVariant({ sytem: 'x' }), /variants\[1].*system/],
  [withVariant({ 'guards.repaet': null }), /nothing there to remove/],
  [withVariant({ repeats: 3 }), /not something that a variant can change/],
  [withVariant({ task: 'x' }, { cases: [{ task: 'y' }] }), /every case has its own/],
  [withVariant({ ...REAL, 'model.id': 'unheard-of', 'guards.budget': false }), /No price is known/],
  [{ ...base, variants: [{ name: 'a' }, { name: 'a' }] }, /earlier variant/],
  [withVariant({}, { repeats: 60_000 }), /120,000 runs, and the limit is 100,000/],
])('refuses experiment %#', (input, message) => expect(planExperiment(input)).rejects.toThrow(message));

const startSandbox = builtSandbox();
const review = async (input) => reviewExperiment(await planExperiment(input), startSandbox);
const expecting = (expect, more = {}) => withVariant({}, { cases: [{ expect, ...more }] });

test.each([
  [expecting({ never: ['serch'] }), /cases\[0].expect.never.*Did you mean "search"/],
  [expecting({ unchanged: ['vists'] }, { world: { visits: {} } }), /unchanged.*Did you mean "visits"/],
  [expecting({ code: 'const a = 1;\nreturn run.(' }), /cases\[0].expect.code.*SyntaxError.*line 2/],
  [expecting({ code: 'run.calls.length < 5' }), /needs a return/],
  [withVariant({ 'expect.never': ['serch'] }), /^variants\[1].expect.never/],
  [withVariant({}, { tools: [{ name: 'sum', code: 'return (' }] }), /^tools\[0].code.*SyntaxError[^\n]*$/],
])('refuses to spend on experiment %#', (input, message) => expect(review(input)).rejects.toThrow(message));

test('code is compiled beforehand, and not run', async () => {
  expect((await review(expecting({ code: 'await 1; for (;;); return JSON.parse("{")' }))).runs).toBe(2);
});

test.each([
  ['simulated', ['sum', 'send']],
  ['sandboxed', ['send']],
])('approvals: %s leaves %j denied', async (approvals, denied) => {
  const tools = [
    { name: 'note' },
    { name: 'sum', code: 'return 1' },
    { name: 'send', mcp: { url: 'http://127.0.0.1:9/mcp' } },
  ];
  expect(await review({ ...base, tools, approvals, expect: { calls: ['note', 'sum', 'send'] } })).toMatchObject({
    denied,
  });
});

test('a variant attaches and removes tools, and a case may expect one that only it has', async () => {
  const set = { 'tools.search': null, 'tools.give_up': 'give_up', 'tools.extra': reader('extra') };
  const { tools } = await second(withVariant(set, { cases: [{ expect: { calls: ['extra'] } }] }));
  expect(tools.map(({ name }) => name)).toEqual(['get_order', 'give_up', 'extra']);
});

test('a variant that goes real gets its guards back, and not the price of the mock', async () => {
  const input = withVariant(REAL, {
    model: { price: FREE },
    guards: { budget: false, 'max-steps': false },
    repeats: 3,
  });
  const { guards, model } = await second(input);
  expect([guards.budget.usd, guards['max-steps'].limit, model.price]).toEqual([0.5, 15, undefined]);
  const reviewed = await review(input);
  expect(reviewed.worstUsd).toBe(1.5);
  expect(missingKeys(reviewed, () => undefined)).toEqual(['https://api.openai.com']);
});

test.each([
  [{ ...REAL, 'model.price': FREE }],
  [{ ...REAL, 'model.price.input': 0, 'model.price.output': 0 }],
  [{ model: { provider: 'openai', id: 'gpt-4o', price: FREE } }],
])("a link's variant cannot lower a known price: %j", async (set) => {
  expect((await second(withVariant(set))).model.price).toEqual(FREE);
  const { input } = await distrustVariantPrices(checkScenario(withVariant(set)));
  expect((await second(input)).model.price).toBeUndefined();
});

test.each([
  [{}, ['refund']],
  [{ approvals: 'simulated' }, []],
  [{ guards: { approval: false } }, []],
  [{ guards: { approval: { action: 'note' } } }, []],
  [{ variants: [{ name: 'a' }, { name: 'b', set: { 'tools.refund.sideEffect': 'create' } }] }, []],
  [{ cases: [{ expect: { never: ['refund'] } }] }, []],
])('a tool that must run and would be denied is known beforehand: %j', async (more, denied) => {
  const tools = [reader('get_order'), { name: 'refund' }];
  const plan = await planExperiment({ ...base, tools, expect: { calls: ['get_order', 'refund'] }, ...more });
  expect((await reviewExperiment(plan)).denied).toEqual(denied);
  expect((await reviewExperiment({ ...plan, approvals: { named: ['refund'] } })).denied).toEqual([]);
});

test('variants share their seeds, and cases and repeats do not', async () => {
  const plan = await planExperiment(withVariant({ system: 'x' }, { cases: [{}, {}], repeats: 2 }));
  const seeds = Array.from({ length: 8 }, (_, index) => planRun(plan, index).own.seed);
  expect(seeds.filter((_, index) => index % 2 === 0)).toEqual(seeds.filter((_, index) => index % 2 === 1));
  expect(new Set(seeds).size).toBe(4);
});

test("a case's expectations outrank the scenario's, and with none a run must be answered", async () => {
  const expectOf = async (more) => planRun(await planExperiment({ ...base, ...more }), 0).own.expect;
  const shared = { calls: ['search'], maxSteps: 3 };
  expect(await expectOf({ expect: shared, cases: [{ expect: { never: ['search'] } }] })).toEqual({
    never: ['search'],
    maxSteps: 3,
  });
  expect(await expectOf({ cases: [{ expect: { calls: [] } }] })).toEqual({ status: 'answered' });
});
