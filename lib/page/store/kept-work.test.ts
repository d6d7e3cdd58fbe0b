import { expect, it } from 'vitest';
import { createProfile, eventually, open, openStopped } from '../testing/browser';
import { twoRefunds } from '../testing/scenarios';

const oneRefund = { ...twoRefunds, task: 'Refund order A-11.' };
const BUDGET = ['guards', 'budget', 'usd'];

it('keeps an answer that was given, through a reload and a limit that cut it off', async () => {
  let tab = await open(oneRefund);
  tab.runAtOnce();
  const [wait] = await tab.waits();
  await tab.reply(wait, { approved: true });
  await tab.ends('Answered');
  tab.edit(BUDGET, 0.0001);
  await tab.ends('Stopped before step 1');
  tab = await tab.reload();
  await tab.ends('Stopped before step 1');
  tab.edit(BUDGET, 1);
  await tab.ends('Answered');
  expect(await tab.events()).toContainEqual(expect.objectContaining({ type: 'call-finished', outcome: 'ok' }));
});

it('keeps YAML that is not valid yet and the words of a fix over a reload', async () => {
  let tab = await open(oneRefund);
  await tab.openYaml();
  tab.typeYaml('task: Go.\nsytem: Be brief.');
  tab.adjustFix({ rule: 'vague-error', path: ['tools', 0] }, 'Tell the user.');
  await eventually(() => expect(tab.useDraft.getState().yamlProblems).toHaveLength(1));
  tab = await tab.reload();
  expect(tab.draft.yaml).toMatchObject({ text: 'task: Go.\nsytem: Be brief.', pending: true });
  expect(Object.values(tab.draft.fixWords)).toEqual(['Tell the user.']);
});

it('shares a run without guards with the guards, and with edits made since', async () => {
  const tab = await openStopped();
  tab.runWithoutGuards();
  await eventually(() => expect(tab.run.summary).toMatchObject({ steps: 200, activity: 'paused' }));
  tab.edit(['system'], 'Written after the run.');
  const link = await tab.linkToRun();

  const profile = createProfile();
  await profile.open(link);
  let other = await profile.open(link);
  await eventually(() => expect(other.run.summary.steps).toBe(200));
  expect([await other.listDrafts(), await other.listRuns()]).toMatchObject([[{}], [{}]]);
  other = await other.reload();
  expect(other.draft.input.system).toBe('Written after the run.');
  other.setSpeed('Instant');
  other.runAfresh();
  await other.ends('Stopped at step');
});

it('opens a link that was edited as it was sent, and offers the edited copy', async () => {
  const profile = createProfile();
  (await profile.open(oneRefund)).edit(['task'], 'My own task');
  const tab = await profile.open(oneRefund);
  expect([tab.draft.input.task, tab.notice.action.label]).toEqual([oneRefund.task, 'Open my copy']);
  tab.notice.action.run();
  await eventually(() => expect(tab.draft.input.task).toBe('My own task'));
});

it('exports a scenario with an error in a form, and imports it as it was left', async () => {
  const tab = await open(oneRefund);
  tab.edit(BUDGET, 'lots');
  const file = await tab.engine().writeScenarioFile(tab.draft);
  const other = await open();
  await other.importFile(new File([file], 'refund.yaml'));
  expect(other.draft.input.guards.budget.usd).toBe('lots');
});
