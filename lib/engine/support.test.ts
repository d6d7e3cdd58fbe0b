import { expect, onTestFinished, test } from 'vitest';
import { totalCost } from '../core/ledger';
import { startFakeServer } from '../models/providers/testing/fake-server';
import { openScenario, openSupportRun } from '../run/prepare';
import { createSharedBudget } from '../run/shared-budget';
import { prepareInput, runScenario } from '../run/testing/run-scenario';
import { admissionFor, Halted } from '../tune/budget';
import { planExperiment } from '../tune/plan';
import { reviewExperiment } from '../tune/review';
import { drive } from './drive';
import { askSupport } from './support';
import { canResume, resume } from './waits';

const signal = new AbortController().signal;
const usage = { input: 1000, output: 100 };

async function modelThat(script, id = 'helper') {
  const server = await startFakeServer((request, index) => ({ usage, ...script(request, index) }));
  onTestFinished(server.close);
  return { server, model: { provider: 'openai-compatible', id, baseUrl: server.url, price: { input: 1, output: 10 } } };
}

const inTurn = (...texts) =>
  modelThat((_, index) => (typeof texts[index] === 'string' ? { text: texts[index] } : texts[index]));
const spoken = (log) => log.filter(({ type }) => type === 'user-spoke').map(({ text }) => text);
const whyEnded = (log) => log.find(({ type }) => type === 'conversation-ended')?.why;
const question = { role: 'proposer', system: 'Reword.', messages: ['Handles orders.'] };

test('a question is paid for once, even after a reload, and within a shared budget', async () => {
  const { server, model } = await inTurn('Better.', 'Never sent.');
  const prepared = await prepareInput({ task: 'Hi', supportModel: { ...model, maxOutputTokens: 100 } });
  const run = openSupportRun(prepared, 'proposer');
  const budget = createSharedBudget(2_500_000, 1);
  const { admission } = admissionFor(run, { budget, isMetered: true, isStopping: () => false, save: () => undefined });
  expect(await askSupport(run, question, { signal, admission })).toBe('Better.');
  expect(run.state.ledger).toMatchObject({ cost: 0, support: 2_000_000 });
  await expect(askSupport(run, { ...question, system: 'Again.' }, { signal, admission })).rejects.toThrow(Halted);

  const reloaded = openSupportRun(prepared, 'proposer', { prefix: run.log });
  expect(await askSupport(reloaded, question, { signal })).toBe('Better.');
  expect(server.requests).toHaveLength(1);

  const crashed = openSupportRun(prepared, 'proposer', { prefix: run.log.slice(0, 2) });
  expect(crashed.state.ledger.held).toBe(run.log[1].reserved.cost);
});

test('the script speaks first, then the model, whose last words still reach the agent', async () => {
  const ask = { calls: [{ name: 'ask_user', arguments: { question: 'Which order?' } }] };
  const agent = await inTurn(ask, 'Do you confirm?', 'Goodbye.');
  const support = await inTurn('Yes, go ahead. ###DONE###');
  const result = await runScenario({
    task: 'Cancel my order.',
    tools: ['ask_user'],
    model: agent.model,
    supportModel: support.model,
    user: { replies: ['It is A-31.'], goal: 'Cancel it if that is free.', maxTurns: 1 },
    expect: { answerHas: ['a secret'] },
  });
  expect(result).toMatchObject({ status: 'answered', answer: 'Goodbye.', costUsd: 0.006, supportUsd: 0.002 });
  expect([spoken(result.log), whyEnded(result.log)]).toEqual([['Yes, go ahead.'], 'done']);
  expect(result.log.filter(({ type }) => type === 'run-ended')).toHaveLength(1);
  const [system, ...seen] = support.server.requests[0].body.messages;
  expect(system.content).not.toContain('secret');
  expect(seen.slice(1).map(({ content }) => content)).toEqual([
    'Cancel my order.',
    'Which order?',
    'It is A-31.',
    'Do you confirm?',
  ]);
});

test.each([
  [{ replies: ['One', 'Two'] }, ['One', 'Two'], 'replies'],
  [{ replies: ['One'], goal: 'Chat.', maxTurns: 2 }, ['One', 'More', 'More'], 'maxTurns'],
])('a conversation says why it ended: %j', async (user, turns, why) => {
  const { model } = await modelThat(() => ({ text: 'More' }));
  const { log } = await runScenario({ task: 'Hi', model, user });
  expect([spoken(log), whyEnded(log)]).toEqual([turns, why]);
});

test("a reply follows the last stage's answer, and outlasts a summary", async () => {
  const agent = await modelThat((_, index) => ({ text: `Answer ${index}: ${'word '.repeat(300)}` }));
  await runScenario({
    task: 'Hi',
    model: agent.model,
    stages: [{ name: 'Only', task: 'Greet.' }],
    user: { replies: ['My id is 7.', 'Go on.', 'And again.', 'Once more.'] },
    guards: { compact: { atTokens: 500, keep: 1 } },
  });
  const sent = agent.server.requests.map(({ body }) => JSON.stringify(body.messages));
  expect(sent[1]).toMatch(/Answer 0.*My id is 7/);
  expect(sent.at(-1)).toMatch(/\[Summary\].*My id is 7.*Once more/);
  expect(sent.at(-1)).not.toContain('Answer 0');
});

test('a support model that fails leaves a run that resumes without asking the agent again', async () => {
  const agent = await inTurn('Which one?');
  const support = await inTurn({ status: 400, error: 'No.' }, '###DONE###');
  const { run, reason } = await runScenario({
    task: 'Hi',
    model: agent.model,
    supportModel: support.model,
    user: { goal: 'Chat.' },
  });
  expect(reason).toContain('The support model could not play the user.');
  expect(canResume(run.state)).toBe(true);
  resume(run);
  await drive(run);
  expect([run.state.ended.status, agent.server.requests.length]).toEqual(['answered', 1]);
});

test("the run's own budget holds for the support model", async () => {
  const { model } = await modelThat(() => ({ text: 'More', usage: { input: 10, output: 300 } }));
  const { run } = await runScenario({
    task: 'Hi',
    supportModel: model,
    model: { price: { input: 0, output: 0 } },
    user: { goal: 'Chat.' },
    guards: { budget: { usd: 0.01 } },
  });
  expect(run.state.ended.reason).toMatch(/the run's budget has .* left/);
  expect(totalCost(run.state.ledger)).toBeLessThanOrEqual(10_000_000);
});

test('with no real model, a goal is refused before anything runs', async () => {
  const input = { task: 'Hi', user: { goal: 'Chat.' } };
  const prepared = await prepareInput(input);
  expect(() => openScenario(prepared)).toThrow('The mock cannot play the user.');
  await expect(planExperiment({ task: 'Hi', cases: [{ expect: { rubric: ['It is kind.'] } }] })).rejects.toThrow(
    'The mock cannot judge the run.',
  );
});

test('a variant cannot change the support model, even through the model that stands in for it', async () => {
  const { model, server } = await inTurn();
  const input = { task: 'Hi', model, user: { goal: 'Chat.' } };
  const withVariant = (set) => planExperiment({ ...input, variants: [{ name: 'Other', set }] });
  await expect(withVariant({ 'supportModel.id': 'kinder' })).rejects.toThrow('not something that a variant can change');
  const plan = await withVariant({ model: { provider: 'mock' } });
  expect(plan.variants[0].scenario.supportModel).toMatchObject(model);
  expect((await reviewExperiment(plan)).origins).toEqual([server.origin]);
});
