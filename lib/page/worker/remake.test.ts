import { expect, it } from 'vitest';
import { approveAll, repeatAnswers } from '../../run/answers';
import { runScenario } from '../../run/testing/run-scenario';
import { checkScenario } from '../../scenario/scenario';
import { planRemake } from './remake';

const takesId = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const input = {
  task: 'Look up order A-11, then refund it.',
  tools: [
    { name: 'get_order', description: 'Fetch one order by its id.', sideEffect: 'read-only', parameters: takesId },
    { name: 'refund', description: 'Refund an order.', parameters: takesId },
  ],
};
const limited = (limit) => ({ ...input, guards: { 'max-steps': { limit } } });

async function show(record, respond, remade = false) {
  const { run } = await runScenario(record.input, { respond });
  return { run, record, remade, pace: { stepMs: 0 }, isRunning: false };
}

async function drag(shown, next, respond) {
  const { answers } = planRemake(shown, checkScenario(next));
  return show({ input: next, answers }, respond ?? repeatAnswers(answers), true);
}

const replaces = (shown, next) => planRemake(shown, checkScenario(next)).replacesShown;

it.each([
  ['a yes', { approved: true }],
  ['a no and its reason', { approved: false, reason: 'Paid by hand' }],
  ['an edit', { approved: true, arguments: { id: 'A-12' } }],
])('keeps %s through a drag to 1 and back', async (_, given) => {
  const first = await show({ input }, ({ call }) => ({ kind: 'approval', call, ...given }));
  const cut = await drag(first, limited(1));
  expect(cut.run.log.map(({ type }) => type)).not.toContain('approval-answered');
  expect((await drag(cut, input)).run.log).toEqual(first.run.log);
});

it('keeps a "go on", but asks again when its limit has moved', async () => {
  const asking = (limit, usd) => ({ ...input, guards: { 'max-steps': { limit, action: 'ask' }, budget: { usd } } });
  const first = await show({ input: asking(1, 1) }, ({ kind, call }) => ({ kind, call, approved: true }));
  expect((await drag(first, asking(1, 2))).run.state.ended.status).toBe('answered');
  expect((await drag(first, asking(2, 1))).run.state.guardQuestion.guard).toBe('max-steps');
});

it('replaces only a run that a drag made and nobody has answered in', async () => {
  const started = await show({ input });
  expect(replaces(started, limited(1))).toBe(false);
  expect(replaces(await drag(started, limited(9)), limited(1))).toBe(true);
  expect(replaces(await drag(started, limited(9), approveAll(true)), limited(1))).toBe(false);
});

it('takes neither the place nor the answers of a run of another task', async () => {
  const dragged = await drag(await show({ input }, approveAll(true)), limited(9));
  const plan = planRemake(dragged, checkScenario({ ...limited(8), task: 'Refund order A-11.' }));
  expect([plan.replacesShown, plan.answers]).toEqual([false, {}]);
});
