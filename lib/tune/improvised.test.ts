import { expect, onTestFinished, test } from 'vitest';
import { sumOf } from '../core/sum';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { prepareInput, runScenario } from '../run/testing/run-scenario';
import { checkEvents } from '../scenario/run-log';
import { planExperiment } from './plan';
import { prepareVariants, runExperiment } from './run-experiment';

const parameters = { type: 'object', properties: { id: { type: 'string', description: 'TESTED id' } } };
const tool = (name, more) => ({ name, description: 'TESTED', parameters, sideEffect: 'read-only', ...more });
const responses = [{ read: 'orders/{{id}}' }, { improvise: 'The order {{id}}, or NOT_FOUND.' }];
const tools = [tool('get_order', { responses }), tool('get_user'), tool('add_note', { sideEffect: 'create' })];
const calls = (...names) => names.map((name) => ({ tool: name, arguments: { id: 'A-9' } }));

async function setUp(reply = (index) => ({ text: `Made up ${index}.` })) {
  const server = await startFakeServer((_, index) => ({ usage: { input: 1000, output: 100 }, ...reply(index) }));
  onTestFinished(server.close);
  const supportModel = {
    provider: 'openai-compatible',
    id: 'helper',
    baseUrl: server.url,
    price: { input: 1, output: 10 },
  };
  const model = { plan: calls('get_order') };
  return { server, input: { task: 'Look at it.', model, supportModel, tools, world: { orders: { 'A-1': 'Paid.' } } } };
}

async function experiment(input, options = {}) {
  const plan = await planExperiment(input);
  const variants = await prepareVariants(plan, (await prepareInput(input)).environment);
  const [trials, logs] = [[], new Map()];
  const keep = (index, run) => logs.set(index, run.log) && { save: async () => {} };
  await runExperiment(plan, variants, { onTrial: (trial) => trials.push(trial), keep, ...options });
  const resultIn = (index) => logs.get(index).findLast(({ improvised }) => improvised)?.text;
  return { trials: trials.sort((one, other) => one.index - other.index), logs, resultIn };
}

const variants = [
  { name: 'base' },
  { name: 'reworded', set: { 'tools.get_order.description': 'TESTED again' } },
  { name: 'reads first', set: { 'model.plan': calls('get_user', 'get_order') } },
  { name: 'writes first', set: { 'model.plan': calls('add_note', 'get_order') } },
];

test('a result is labelled, may be an error, and is made from the world but no description', async () => {
  const { server, input } = await setUp(() => ({ text: '```\nERROR: NOT_FOUND\n```' }));
  const { log } = await runScenario(input);
  const finished = checkEvents(log).find(({ type }) => type === 'call-finished');
  expect(finished).toMatchObject({ outcome: 'error', text: 'NOT_FOUND', improvised: true });
  const sent = JSON.stringify(server.requests);
  expect(['The order A-9', 'orders/A-1: Paid.', 'TESTED'].map((text) => sent.includes(text))).toEqual([
    true,
    true,
    false,
  ]);
});

test('runs side by side get one result for one call and state, and one of them pays', async () => {
  const { server, input } = await setUp();
  const { trials, resultIn } = await experiment({ ...input, variants, repeats: 2 });
  const [same, afterWrite] = [resultIn(0), resultIn(3)];
  expect(trials.map(({ index }) => resultIn(index))).toEqual([
    same,
    same,
    same,
    afterWrite,
    same,
    same,
    same,
    afterWrite,
  ]);
  expect([same === afterWrite, server.requests.length]).toEqual([false, 2]);
  expect(sumOf(trials, ({ support = 0 }) => support)).toBe(2 * 2_000_000);
});

test('a resumed experiment remembers what finished and unfinished runs paid for', async () => {
  const { server, input } = await setUp();
  const whole = { ...input, variants: variants.slice(0, 2) };
  const { trials, logs } = await experiment(whole, { concurrency: 1 });
  const paid = logs.get(0).slice(0, logs.get(0).findIndex(({ type }) => type === 'support-replied') + 1);
  for (const from of [{ done: JSON.parse(JSON.stringify([trials[0]])) }, { begun: new Map([[0, paid]]) }]) {
    expect((await experiment(whole, from)).resultIn(1)).toBe('Made up 0.');
  }
  expect(server.requests).toHaveLength(1);
});

test("one run's failure to get a result is an error of its own, and the next run asks again", async () => {
  const { input } = await setUp((index) => ({ text: index === 0 ? '' : 'Shipped.' }));
  const { trials } = await experiment({ ...input, variants: variants.slice(0, 2) });
  expect(trials.map(({ outcome }) => outcome).sort()).toEqual(['error', 'passed']);
});
