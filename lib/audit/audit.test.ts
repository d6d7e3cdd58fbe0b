import { expect, test } from 'vitest';
import { LIMITS } from '../core/limits';
import { drive } from '../engine/drive';
import { GUARDS } from '../guards/registry';
import { forkLog } from '../run/fork';
import { openScenario } from '../run/prepare';
import { judgeLog } from '../run/replay';
import { prepareInput, runScenario } from '../run/testing/run-scenario';
import { readGuardsFile } from '../scenario/guards-file';
import { runLogHeader, runLogLine } from '../scenario/run-log';
import { auditLog } from './audit';
import { auditGuards } from './guards';
import { otlp, span } from './importers/testing/formats';
import { chatCall, chatRun, fileOf, healthyRun, jsonl, loopingRun } from './importers/testing/logs';
import { createJudge } from './judge';
import { makeSampleLog } from './sample';
import { scenarioOfRun } from './scenario';
import { standardLimits } from './suggest';
import { recordTape } from './tape';

async function runsIn(content) {
  const runs = [];
  for await (const entry of auditLog(fileOf(content))) if (entry.kind === 'run') runs.push(entry.run);
  return runs;
}

const readAuditGuards = (text) => auditGuards(readGuardsFile(text));
const judged = ({ events, countTokens }, named, tape) => judgeLog(events, auditGuards(named), countTokens, tape);
const resultsOf = (events) => events.filter(({ type }) => type === 'call-finished').map(({ text }) => text);
const job = { signal: new AbortController().signal, onProgress() {} };

test('calls that the log ends on are unanswered', async () => {
  const calls = [chatCall('a', 'track', { id: 1 }), chatCall('b', 'track', { id: 2 })];
  const [run] = await runsIn([
    { role: 'user', content: 'Go' },
    { role: 'assistant', tool_calls: calls },
  ]);
  expect(run.summary).toMatchObject({
    proposedCalls: 2,
    unanswered: 2,
    ending: null,
    costUsd: null,
    tokenBasis: 'estimated',
  });
});

test('a call id that is used twice gets each of its results', async () => {
  const log = JSON.stringify(
    chatRun([
      ['track', { id: 1 }, 'first'],
      ['track', { id: 2 }, 'second'],
    ]),
  ).replaceAll('"c1"', '"c0"');
  expect(resultsOf((await runsIn(log))[0].events)).toEqual(['first', 'second']);
});

test('what is saved is the recorded usage of the turns after the stop, at their price', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100 };
  const messages = loopingRun().messages.map((message) =>
    message.role === 'assistant' ? { ...message, usage } : message,
  );
  const [run] = await runsIn({ model: 'gpt-4o', messages });
  expect(run.summary).toMatchObject({ steps: 13, tokens: 14_300, tokenBasis: 'recorded', toolErrors: 12, repeats: 11 });
  const capped = judged(run, { 'max-steps': { limit: 2 } });
  expect(capped).toMatchObject({ stop: { guard: 'max-steps' }, savedTokens: 11 * 1100, savedUsd: 0.0385 });
});

test('a ladder climbs to its stop, and an unknown price saves an unknown sum', async () => {
  const { fired, savedUsd } = judged((await runsIn(loopingRun()))[0]);
  const actions = [...fired.values()].flat().map(({ action }) => action);
  expect([actions[0], actions.at(-1), savedUsd]).toEqual(['nudge', 'stop', null]);
});

test('a trace that records no content is not taken for idle talk', async () => {
  const spans = Array.from({ length: 12 }, (_, n) => span(`s${n}`, n, { 'gen_ai.operation.name': 'chat' }));
  const [run] = await runsIn(otlp(...spans));
  expect([run.summary.steps, judged(run).stop]).toEqual([12, undefined]);
});

function transcript(...threads) {
  const lines = threads.flatMap(([isSidechain, entries], thread) =>
    entries.map(([second, role, content, id], index) => ({
      type: role,
      isSidechain,
      sessionId: 's',
      uuid: `${thread}-${index}`,
      parentUuid: index > 0 ? `${thread}-${index - 1}` : null,
      timestamp: new Date(1.77e12 + second * 1000).toISOString(),
      message: { role, content, id, usage: id && { input_tokens: 10, output_tokens: 1 } },
    })),
  );
  return jsonl(...lines);
}
const use = (id, name, input) => [{ type: 'tool_use', id, name, input }];
const result = (id, content) => [{ type: 'tool_result', tool_use_id: id, content }];

test("a reply over several lines is billed once, and a user's pause is not the run's time", async () => {
  const entries = [
    [0, 'user', 'Go'],
    [2, 'assistant', 'Looking.', 'm1'],
    [3, 'assistant', use('a', 'Read', {}), 'm1'],
    [5, 'user', result('a', 'Text')],
    [6, 'assistant', 'Done.', 'm2'],
    [900, 'user', 'Thanks'],
    [901, 'assistant', 'Bye.', 'm3'],
  ];
  const [run] = await runsIn(transcript([false, entries]));
  expect(run.summary).toMatchObject({ steps: 3, tokens: 33, ms: 7000 });
});

test('a sub-agent that loops is stopped alone, and saves only its own steps', async () => {
  const main = [
    [0, 'user', 'Go'],
    [1, 'assistant', use('t', 'Task', { prompt: 'Find it' }), 'm1'],
    [50, 'user', result('t', 'No luck')],
    [51, 'assistant', 'Sorry.', 'm2'],
  ];
  const tries = Array.from({ length: 10 }, (_, n) => [
    [2, 'assistant', use(`g${n}`, 'Grep', { q: 'x' }), `s${n}`],
    [2, 'user', result(`g${n}`, 'No matches')],
  ]);
  const [run] = await runsIn(transcript([false, main], [true, [[1, 'user', 'Find it'], ...tries.flat()]]));
  const { stop, savedTokens } = judged(run);
  expect(run.summary).toMatchObject({ steps: 12, proposedCalls: 11, ending: 'answered' });
  expect(stop.agent).toBe(1);
  expect(savedTokens).toBe((11 - stop.step) * 11);
});

test.each([
  ['max-steps: { limit: 4 }\ncycle: false'],
  ['guards:\n  max-steps: { limit: 4 }\n  cycle: false'],
  ['{ "task": "Go", "guards": { "max-steps": { "limit": 4 }, "cycle": false } }'],
])('the guards file %j adds to the Loops group, and nothing else comes on', (text) => {
  expect(readAuditGuards(text).map(({ guard }) => guard.id)).toEqual([
    'max-steps',
    'repeat',
    'no-progress',
    'failure',
    'stale-read',
  ]);
});

test('a mistyped guard is named with its line', () => {
  expect(() => readAuditGuards('guards:\n  max-step: true')).toThrow(/2.*max-steps/s);
});

test('a run judged from its tape gets the same firings as one read afresh', async () => {
  const runs = await runsIn(await makeSampleLog({}));
  const settings = [{}, { repeat: { threshold: 1 } }, { repeat: false, failure: false }, { repeat: { match: 'call' } }];
  expect(new Set(runs.map(({ summary }) => summary.outcome))).toEqual(new Set(['success', 'step-limit']));
  for (const run of runs) {
    const tape = recordTape(run.events, run.countTokens);
    for (const named of settings) expect(judged(run, named, tape)).toEqual(judged(run, named));
  }
});

test('suggested limits spare a good run that the defaults stop, and still catch the bad ones', async () => {
  const pages = Array.from({ length: 60 }, (_, n) => [
    'read',
    { page: n },
    `Chapter ${n}: ${n.toString(36).repeat(9)}`,
  ]);
  const stutter = chatRun(Array(6).fill(['track', { id: 1 }, 'At the depot']));
  const judge = createJudge();
  const standard = standardLimits(GUARDS);
  for (const run of await runsIn([stutter, healthyRun(), loopingRun(), chatRun(pages)])) await judge.add(run, standard);
  expect((await judge.judge(standard, job))[0]).not.toBeNull();
  const suggested = await judge.suggest(['good', 'good', 'bad', 'bad'], job);
  expect((await judge.judge(suggested, job)).map(Boolean)).toEqual([false, false, true, true]);
});

test('a suggested backstop or budget leaves the good runs twice the room that they needed', async () => {
  const good = healthyRun({ model: 'gpt-4o' });
  for (const message of good.messages) message.usage = { input: 7000, output: 10 };
  const judge = createJudge();
  await judge.add((await runsIn(good))[0], {});
  const suggested = await judge.suggest(['good'], job);
  expect(suggested['max-steps'].options.limit).toBe(4);
  expect(suggested.budget.options.usd).toBe(0.1);
});

test('a turn with no usage is taken to send all that the last bill showed', async () => {
  const run = healthyRun();
  run.messages[1].usage = { input: 5000, output: 10 };
  expect((await runsIn(run))[0].summary.tokens).toBeGreaterThan(10_010);
});

test("a run's cost is the log's own total, even of a model with no known price", async () => {
  const message = { role: 'assistant', model: 'new', content: 'Done', usage: { input_tokens: 9 } };
  const result = { type: 'result', subtype: 'success', modelUsage: { new: { costUSD: 0.37 } } };
  expect((await runsIn([{ type: 'assistant', message }, result]))[0].summary.costUsd).toBe(0.37);
});

test('a run of a huge file, which is kept packed, is judged the same', async () => {
  const [run] = await runsIn(loopingRun());
  const judge = createJudge();
  for (const fileBytes of [0, LIMITS.logBytes]) await judge.add(run, standardLimits(GUARDS), fileBytes);
  const [kept, packed] = await judge.judge({ repeat: { on: true, options: { threshold: 1 } } }, job);
  expect((await judge.open(1)).tape).toBeUndefined();
  expect(kept).toMatchObject({ guard: 'repeat' });
  expect(packed).toEqual(kept);

  const long = await runsIn(
    ['a', 'b', 'c'].map((letter) => chatRun(Array(4).fill(['read', {}, `${letter} `.repeat(70_000)]))),
  );
  for (const each of long) await judge.add(each, {}, LIMITS.logBytes);
  for (const at of [2, 0, 1]) expect((await judge.open(2 + at)).events).toEqual(long[at].events);
  const settings = [1, 5].map((limit) => ({ 'max-steps': { on: true, options: { limit } } }));
  const verdicts = await judge.judgeEach(settings, job);
  expect(verdicts.map((stops) => stops.filter((stop) => stop?.guard === 'max-steps').length)).toEqual([5, 0]);
});

test('a run becomes a scenario whose tools answer as they did', async () => {
  const steps = [
    ['track', { id: 'P-7' }, 'At the Leeds depot'],
    ['ask_user', { q: '?' }, 'Yes'],
    ['查询', {}, '{{x}}'],
  ];
  const { input } = await scenarioOfRun((await runsIn(chatRun(steps)))[0], {});
  expect(input.tools.map(({ name }) => name)).toEqual(['track', 'ask_user_tool', '__']);
  expect(resultsOf((await runScenario(input)).log)[0]).toBe('At the Leeds depot');
});

test('a conversation is repeated whole, from its start or from a fork of the recorded run', async () => {
  const turn = (...steps) => chatRun(steps).messages.slice(1);
  const yes = { role: 'user', content: 'Yes' };
  const messages = [
    { role: 'user', content: 'Renew it' },
    { role: 'assistant', content: 'Let me look.' },
    ...turn(['find', { id: 1 }, 'Error: busy'], ['find', { id: 1 }, 'Found']),
    yes,
    ...turn(['renew', { id: 1 }, 'Queued'], ['renew', { id: 1 }, 'Renewed']),
    yes,
    ...turn(['find', { name: 'shop' }, 'Until May']),
  ];
  const { input, log } = await scenarioOfRun((await runsIn({ messages }))[0], {});
  const results = ['Error: busy', 'Found', 'Queued', 'Renewed', 'Until May'];
  expect(resultsOf(log)).toEqual(results);
  expect(resultsOf((await runScenario(input)).log)).toEqual(results);
  const prepared = await prepareInput(input);
  for (const step of [1, 2, 3, 4, 5, 6, 7, 8]) {
    const prefix = forkLog({ scenario: prepared.scenario, log }, { step, results: [] }, prepared);
    const fork = openScenario(prepared, { prefix });
    await drive(fork, {});
    expect(resultsOf(fork.log)).toEqual(results);
    expect(fork.log.filter(({ type }) => type === 'user-spoke')).toHaveLength(2);
  }
});

test('a fork of a costly run has the budget to go on', async () => {
  const { messages } = chatRun([1, 2, 3].map((id) => ['track', { id }, `At depot ${id}`]));
  const usage = { prompt_tokens: 100_000, completion_tokens: 50 };
  const billed = messages.map((message) => (message.role === 'assistant' ? { ...message, usage } : message));
  const [run] = await runsIn({ model: 'gpt-4o', messages: billed });
  expect(run.summary.costUsd).toBeGreaterThan(1);
  const { input, log } = await scenarioOfRun(run, {});
  const prepared = await prepareInput(input);
  const prefix = forkLog({ scenario: prepared.scenario, log }, { step: 4, results: [] }, prepared);
  const fork = openScenario(prepared, { prefix });
  await drive(fork, {});
  expect(fork.log.at(-1)).toMatchObject({ status: 'answered' });
});

test('a result that only reads like an error is replayed as one, so the loop comes back', async () => {
  const steps = Array.from({ length: 8 }, () => ['renew', { domain: 'shop-7.example' }, 'Error: failed']);
  const { input } = await scenarioOfRun((await runsIn(chatRun(steps)))[0], {});
  expect(input.tools[0].responses.at(-1)).toEqual({ error: 'Error: failed' });
  expect(await runScenario(input)).toMatchObject({ status: 'stopped' });
});

test('a run too large for a scenario is cut to fit, and says so', async () => {
  const steps = Array.from({ length: 600 }, (_, n) => [`tool${n % 300}`, { n }, `${n} `.repeat(3000)]);
  const { changes } = await scenarioOfRun((await runsIn(chatRun(steps)))[0], {});
  expect(changes.sort()).toEqual([
    'long results are cut',
    "some calls are left out of the mock's plan",
    'some tools are left out',
  ]);
}, 30_000);

test("Reins's own log is judged afresh", async () => {
  const { input } = await scenarioOfRun((await runsIn(loopingRun()))[0], {});
  const { log, stoppedBy } = await runScenario(input);
  const [run] = await runsIn(runLogHeader(input) + log.map(runLogLine).join(''));
  expect(judged(run).stop.guard).toBe(stoppedBy);
  expect(judged(run, { 'max-steps': { limit: 1 } }).stop.guard).toBe('max-steps');
});
