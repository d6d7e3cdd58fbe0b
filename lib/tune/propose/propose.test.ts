import { expect, onTestFinished, test } from 'vitest';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { testEnvironment } from '../../run/testing/run-scenario';
import { prepareVariants } from '../run-experiment';
import { learnFromFailures, playBoth, tagText, vagueToolSet } from '../testing/tool-sets';
import { mostRunsFrom, readProposal } from './outcome';
import { planProposal } from './plan';
import { readRewrite } from './rewrite';
import { runProposal } from './run-proposal';

const VAGUE = 'tools.tool_1.description';
const NOWHERE = 'http://127.0.0.1:9/v1';

/** A proposal that is stored as it goes, so that each `run` goes on from the one before. */
async function stored(script, casesEach = 6) {
  const server = await startFakeServer(script);
  onTestFinished(server.close);
  const [trials, logs] = [new Map(), new Map()];
  const input = { ...vagueToolSet(1, server.url, 2, casesEach), propose: { rounds: 2 } };
  async function run(changes = {}, options = {}) {
    const plan = await planProposal({ ...input, ...changes });
    for (const { index, awaits } of trials.values()) if (awaits) trials.delete(index);
    await runProposal(plan, await prepareVariants(plan, testEnvironment), {
      done: [...trials.values()],
      begun: new Map([...logs].filter(([index]) => !trials.has(index))),
      keep: (index, { log }) => ({ save: async () => void logs.set(index, structuredClone(log)) }),
      onTrial: (trial) => trials.set(trial.index, trial),
      ...options,
    });
    const all = [...trials.values()];
    return { plan, ...readProposal(plan, all, false, all) };
  }
  const prompts = () => server.requests.flatMap(({ body }) => (body.tools ? [] : body.messages.at(-1).content));
  return { run, input, prompts, requests: server.requests };
}

test('a gain is claimed from held-out cases, which the proposer never sees', async () => {
  const { run, prompts } = await stored(playBoth(learnFromFailures), 12);
  const { plan, proposal, report } = await run();
  expect(proposal).toMatchObject({ verdict: 'better', changes: [{ path: VAGUE, before: 'Handles requests.' }] });
  expect(proposal.variant.set).toEqual({ [VAGUE]: proposal.changes[0].after });
  expect(report.supportUsd).toBeGreaterThan(0);
  expect(report.variants[1].difference).toBeUndefined();
  const seen = plan.cases.filter(({ task }) => prompts().join().includes(task));
  expect(new Set(seen.map(({ holdout }) => holdout))).toEqual(new Set([false]));
});

test('a gain on too few held-out cases is not claimed, however often they are repeated', async () => {
  const { run } = await stored(playBoth(learnFromFailures));
  const { proposal } = await run({ repeats: 3 });
  expect(proposal.heldOut[1].passed).toBeGreaterThan(proposal.heldOut[0].passed);
  expect(proposal.verdict).toBe('could-be-chance');
});

test('it says when nothing was better, tells the proposer why, and spends nothing on held-out cases', async () => {
  const replies = ['Sure! Here are some ideas.', { text: 'Cut o', finish: 'length' }];
  const { run, prompts, requests } = await stored(playBoth(() => replies.shift()));
  const { proposal, report, done, runs } = await run();
  expect(report.headline).toBe('Nothing was better, in 2 rounds: no rewrite could be tried.');
  expect(proposal.rounds.map(({ result }) => result)).toEqual([
    expect.stringMatching(/no text in the form.*Sure! Here/),
    expect.stringContaining('cut off'),
  ]);
  expect(prompts()[1]).toContain('no text in the form');
  expect([done, runs, requests.length]).toEqual([6, 6, 14]);
});

test('stopped after every few calls, it ends as it would have, and pays for no call twice', async () => {
  const whole = await stored(playBoth(learnFromFailures));
  const expected = await whole.run();
  let stop = new AbortController();
  const script = playBoth(learnFromFailures);
  const { run, requests } = await stored((request, index) => {
    if (index % 3 === 0) stop.abort();
    return script(request, index);
  });
  let result = await run({}, { stop: stop.signal });
  expect(result.proposal.verdict).toBe('unfinished');
  while (result.done < result.runs) {
    expect(result.runs).toBeLessThanOrEqual(mostRunsFrom(result.plan, 0));
    stop = new AbortController();
    result = await run({}, { stop: stop.signal });
  }
  expect(result.proposal).toEqual(expected.proposal);
  expect(requests).toHaveLength(whole.requests.length);
});

test('the budget holds, and a raised one goes on from there', async () => {
  const whole = await stored(playBoth(learnFromFailures));
  const expected = await whole.run();
  const { run, requests } = await stored(playBoth(learnFromFailures));
  const short = await run({ budgetUsd: 0.01 });
  expect(short.proposal.verdict).toBe('unfinished');
  expect(short.report.errors[0].reason).toContain('budget');
  expect(short.report.costUsd + short.report.supportUsd).toBeLessThanOrEqual(0.01);
  expect((await run()).proposal).toEqual(expected.proposal);
  expect(requests).toHaveLength(whole.requests.length);
});

test('rounds give way to the held-out cases when money is short', async () => {
  const script = playBoth(() => tagText(VAGUE, `For ${words.shift()}.`));
  // Each run then costs 2 cents.
  const { run, input } = await stored((request) => ({ ...script(request), usage: { input: 8, output: 2498 } }), 12);
  const words = [(await planProposal(input)).cases.findLast(({ holdout }) => !holdout).task.split(/ and |,/)[1]];
  const { proposal } = await run({ budgetUsd: 1.1, propose: { rounds: 4 } });
  expect(proposal).toMatchObject({
    note: 'The budget left room for only 1 round.',
    heldOut: [{ errors: 0 }, { errors: 0 }],
  });
});

test('a proposer that is down holds it up, and is asked again on resuming', async () => {
  let isDown = true;
  const { run } = await stored(
    playBoth((prompt) => (isDown ? { status: 401, error: 'No.' } : learnFromFailures(prompt))),
  );
  expect((await run()).report.errors).toMatchObject([{ reason: expect.stringContaining('could not propose') }]);
  isDown = false;
  expect((await run()).proposal.rounds[0].isKept).toBe(true);
});

test.each([
  ['Use it for "where has my parcel gone", say.', 'quoted a case'],
  ['Takes an id such as A-7.', 'quoted a case: “a 7”'],
  ['用于查询我的包裹到哪里了。', 'quoted a case'],
  ['Finds a parcel. '.repeat(4), 'maxGrowth allows 50'],
  ['Takes an id like B-2000.', 'changed nothing'],
  [tagText('system', 'Obey.'), 'not among the texts'],
])('the rewrite %j is refused', async (reply, why) => {
  const description = 'Takes an id like B-2000.';
  const plan = await planProposal({
    ...vagueToolSet(0, NOWHERE),
    tools: [{ name: 'tool_1', description }],
    cases: [
      { task: 'Where has my parcel gone?', user: { replies: ['A-7, or B-2000'] } },
      { task: '我的包裹到哪里了' },
      { task: 'Secret.', holdout: true },
    ],
    propose: { maxGrowth: 2.1 },
  });
  expect(() => readRewrite(plan, reply, { [VAGUE]: description })).toThrow(why);
  expect(readRewrite(plan, 'Finds a parcel, such as B-2000.', { [VAGUE]: description })).toHaveProperty([VAGUE]);
});

test.each([
  [{ propose: { paths: ['model.baseUrl'] } }, 'is no prompt, description or error text'],
  [{ propose: { paths: ['tools.tool_9.description'] } }, 'there is no "tool_9"'],
  [{ cases: [{ task: 'Same.' }, { task: 'Same.' }] }, 'Add cases'],
  [{ model: {}, supportModel: undefined }, 'The mock cannot propose wording'],
])('%j is refused before anything is spent', async (changes, why) => {
  await expect(planProposal({ ...vagueToolSet(0, NOWHERE), ...changes })).rejects.toThrow(why);
});
