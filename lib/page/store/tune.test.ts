import { expect, it } from 'vitest';
import { learnFromFailures, playBoth, vagueToolSet } from '../../tune/testing/tool-sets';
import { eventually, open, serve } from '../testing/browser';
import { lookUp, modelAt } from '../testing/scenarios';

const task = 'Where is A-17?';
const ANSWER = { text: 'It is held at customs.' };
const viewIn = (tab) => tab.useTune.getState().view;

async function confirm(tab, start) {
  await start;
  tab.dialog.proceed();
}

const ends = (tab, words) =>
  eventually(() => {
    expect(tab.useTune.getState().running).toBeUndefined();
    expect(viewIn(tab).report.headline).toMatch(words);
  });

it('goes on after a reload, and makes no finished call again', async () => {
  let hangs = true;
  const server = await serve(({ body }, index) => {
    if (hangs && index >= 6) return { ending: 'stall' };
    const hasResult = body.messages.some(({ role }) => role === 'tool');
    return hasResult ? ANSWER : { calls: [{ name: 'get_order', arguments: { id: 'A-17' } }] };
  });
  let tab = await open({ task, tools: [lookUp], model: modelAt(server), repeats: 8 });
  await confirm(tab, tab.startExperiment());
  await eventually(() => expect(server.requests).toHaveLength(10));
  tab = await tab.reload();
  hangs = false;
  await confirm(tab, tab.resumeExperiment(tab.draft.experimentId));
  await ends(tab, 'passed 8 of 8 runs');
  // Two calls a run, and the four that the reload cut off, whose worst case is held.
  expect(server.requests).toHaveLength(16 + 4);
  expect(viewIn(tab).report.costUsd).toBeLessThan(0.02);
  expect(viewIn(tab).report.heldUsd).toBeGreaterThan(4 * 0.04);

  tab = await tab.reload();
  tab.followDraft();
  await ends(tab, 'passed 8 of 8 runs');
});

it('keeps concurrent runs to one budget, and goes on when it is raised', async () => {
  const server = await serve(() => ({ ...ANSWER, delayMs: 10, usage: { input: 20, output: 1000 } }));
  const model = modelAt(server, { maxOutputTokens: 1000, price: { input: 0, output: 10 } });
  const tab = await open({ task, model, repeats: 9, budgetUsd: 0.0601 });
  await confirm(tab, tab.startExperiment());
  await ends(tab, 'passed 6 of');
  expect(viewIn(tab)).toMatchObject({ awaiting: { budget: 3 }, canRaise: true });
  expect(server.requests).toHaveLength(6);
  await confirm(tab, tab.resumeExperiment(tab.draft.experimentId, 0.12));
  await ends(tab, 'passed 9 of 9 runs');
  expect(server.requests).toHaveLength(9);
  await eventually(() => expect(tab.useSpend.getState().periods.day.at(-1)).toMatchObject({ usd: 0.09 }));
});

it('goes on with a proposal after a reload, and opens a run of the new wording', async () => {
  const script = playBoth(learnFromFailures);
  let hangs = true;
  const server = await serve((request, index) => (hangs && index >= 17 ? { ending: 'stall' } : script(request, index)));
  let tab = await open({ ...vagueToolSet(1, server.url, 2, 8), propose: { rounds: 1 } });
  await confirm(tab, tab.startProposal());
  await eventually(() => expect(server.requests.length).toBeGreaterThan(17));
  tab = await tab.reload();
  hangs = false;
  await confirm(tab, tab.resumeExperiment(tab.draft.experimentId));
  await ends(tab, 'may be no better: it passed 8 of 8 held-out runs, against 4 of 8.');
  expect(server.requests.filter(({ body }) => !body.tools)).toHaveLength(1);

  const { experiment, report } = viewIn(tab);
  const tuner = await tab.tuner();
  const [trial] = await tuner.trialsIn(experiment.id, { variant: 1, case: report.cases.at(-1).index });
  expect(trial).toMatchObject({ outcome: 'passed', picked: 'tool_1' });
  expect((await tuner.openRun(experiment.id, trial.index)).headline).toContain('Answered');
});
