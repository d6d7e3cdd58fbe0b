import { describe, expect, it } from 'vitest';
import { runScenario } from '../../run/testing/run-scenario';
import { eventually, open, openStopped } from '../testing/browser';
import { endless, lookUp, twoRefunds } from '../testing/scenarios';

const pausesAfter = (tab, steps) =>
  eventually(() => expect(tab.run).toMatchObject({ status: 'paused', summary: { steps } }));

describe('the controls', () => {
  it('take a run through its statuses, and Run does nothing while it waits', async () => {
    const tab = await open({ ...twoRefunds, task: 'Refund order A-11.' });
    const statuses = [tab.run.status];
    tab.useRun.subscribe(({ status }) => status !== statuses.at(-1) && statuses.push(status));
    tab.advance(1);
    const [wait] = await tab.waits();
    tab.advance();
    await tab.reply(wait, { approved: true });
    await pausesAfter(tab, 1);
    tab.advance();
    await tab.ends('Answered');
    await tab.reset();
    const halts = statuses.filter((status) => status !== 'running');
    expect(halts).toEqual(['empty', 'starting', 'waiting', 'paused', 'ended', 'empty']);
  });

  it('step, pause, continue, stop and reset a run', async () => {
    let tab = await open(endless);
    tab.advance(1);
    await pausesAfter(tab, 1);
    tab.advance(1);
    await pausesAfter(tab, 2);
    tab = await tab.reload();
    await pausesAfter(tab, 2);

    tab.runAtOnce();
    await eventually(() => expect(tab.run.summary.steps).toBeGreaterThan(9));
    tab.pause();
    await pausesAfter(tab, expect.any(Number));
    tab.advance();
    await tab.stop();
    await tab.ends('Cancelled at step');
    await tab.reset();
    expect(tab.run).toMatchObject({ summary: undefined, rows: [] });
    expect(tab.draft.runId).toBeUndefined();
  });

  it('start one run for two presses', async () => {
    const tab = await open();
    tab.runAtOnce();
    tab.runAtOnce();
    await tab.ends('Stopped at step 5');
    expect(await tab.listRuns()).toHaveLength(1);
  });

  it('refuse to run while a field is half typed, also after a reload', async () => {
    const half = '{ "type": "object",\n   "properties": { "i';
    let tab = await open();
    tab.keepTyped(['tools', 0, 'parameters'], half);
    tab = await tab.reload();
    tab.advance();
    await tab.says('tools[0].parameters is not valid yet');
    expect(tab.draft.typed).toEqual({ 'tools[0].parameters': half });
    expect(tab.run.summary).toBeUndefined();
  });
});

describe('a limit that moves', () => {
  it('makes a simulated run again', async () => {
    const tab = await openStopped();
    tab.edit(['guards', 'repeat', 'threshold'], 4);
    await tab.ends('Stopped at step 6');
    tab.edit(['guards', 'max-steps', 'limit'], 2);
    await tab.ends('Stopped at step 2: the agent used all its steps');
    tab.edit(['guards', 'budget', 'usd'], 0.0001);
    await tab.ends('Stopped before step 1: the next call might have passed the budget');

    tab.edit(['guards', 'budget', 'usd'], 'lots');
    await eventually(() => expect(tab.useDraft.getState().inspection.problems[0].message).toMatch('must be a number'));
    await tab.ends('Stopped before step 1');
  });

  it('keeps the run that was started and the last one, which a reload opens', async () => {
    const tab = await openStopped();
    tab.edit(['guards', 'repeat', 'threshold'], 4);
    await tab.ends('Stopped at step 6');
    tab.edit(['guards', 'repeat', 'threshold'], 5);
    await tab.ends('Stopped at step 7');
    await eventually(async () => expect((await tab.listRuns()).map(({ steps }) => steps).sort()).toEqual([5, 7]));
    await (await tab.reload()).ends('Stopped at step 7');
  });

  it('stops a task of four steps at 3, and lets it be answered at 4', async () => {
    const sequence = [{ result: 'pending' }, { result: 'pending' }, { result: 'shipped' }];
    const tools = [{ ...lookUp, responses: [{ sequence }] }];
    const tab = await open({ task: 'Check order A-17.', tools, guards: { 'max-steps': { limit: 3 } } });
    tab.runAtOnce();
    await tab.ends('Stopped at step 3');
    expect(JSON.stringify(tab.run.rows)).toContain('The agent took 3 steps, the limit is 3');
    tab.edit(['guards', 'max-steps', 'limit'], 4);
    await tab.ends('Answered at step 4.');
    expect(JSON.stringify(tab.run.rows)).not.toContain('max-steps');
    expect(tab.run.summary.end.inDoubt).toBe(false);
  });
});

it('runs without guards to step 200, at the cost that the verdict foretold', async () => {
  const tab = await openStopped();
  const foretold = await eventually(() => tab.run.guardsOff.totals[200]);
  tab.offers()['Run without guards']();
  await pausesAfter(tab, 200);
  expect(tab.run.summary.unguarded).toBe(true);
  expect(tab.run.summary.ledger.cost / 1e9).toBeCloseTo(foretold, 9);
  tab.offers()['Run with your guards']();
  await tab.ends('Stopped at step 5');
});

it('stops the example of an empty search for making no progress', async () => {
  const tab = await open();
  await tab.openExample(tab.catalog().lessons.find(({ name }) => /search that finds nothing/.test(name)).id);
  expect(tab.draft.input.task).toMatch('handbook');
  tab.runAtOnce();
  await tab.ends('Stopped');
  expect(tab.run.summary.end.stoppedBy).toBe('no-progress');
});

it('gives one run for one seed: again, in another browser, and outside the page', async () => {
  const busy = { chance: 0.6, error: { message: 'Busy.', recoverable: true } };
  const tools = [{ ...lookUp, responses: [busy, ...lookUp.responses] }];
  const scenario = { task: 'Check orders A-1, A-2, A-3, A-4 and A-5.', seed: 3, tools };
  async function runIn(tab) {
    await tab.reset();
    tab.runAtOnce();
    await tab.ends(/step/);
    return tab.events();
  }
  const tab = await open(scenario);
  const first = await runIn(tab);
  expect(first.some(({ outcome }) => outcome === 'error')).toBe(true);
  expect(await runIn(tab)).toEqual(first);
  expect(await runIn(await open(`#${await tab.engine().linkTo(tab.draft)}`))).toEqual(first);
  expect(JSON.parse(JSON.stringify((await runScenario(scenario)).log))).toEqual(first);
  tab.edit(['seed'], 4);
  expect(await runIn(tab)).not.toEqual(first);
});
