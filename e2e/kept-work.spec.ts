import { twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  downloadedText,
  expect,
  field,
  importFile,
  open,
  region,
  runAtOnce,
  sharedLink,
  test,
  verdict,
} from './support';
import { dumpDatabase, valuesIn } from './support/database';

const oneRefund = { ...twoRefunds, task: 'Refund order A-11.' };
const stored = async (page, store) => valuesIn(await dumpDatabase(page), store);

test('what is typed on a card, and then its answer, outlast reloads and drags', async ({ page }) => {
  await open(page, oneRefund);
  await runAtOnce(page);
  await field(page, 'Reason to deny').fill('Not sure yet');
  await button(page, 'Edit').click();
  await field(page, 'id').fill('5000');
  await page.reload();
  await field(page, 'Max steps limit').fill('9');
  await expect(field(page, 'Reason to deny')).toHaveValue('Not sure yet');
  await button(page, 'Approve as edited').click();
  await expect(region(page, 'Side effects')).toContainText('refunds/5000');

  await field(page, 'Budget limit').fill('0.0001');
  await expect(region(page, 'Side effects')).toContainText('Nothing was created');
  await page.reload();
  await expect(verdict(page)).toContainText('Stopped before step 1');
  await field(page, 'Budget limit').fill('1');
  await expect(region(page, 'Side effects')).toContainText('refunds/5000');
});

test('a guard that is switched off keeps its limit through a reload', async ({ page }) => {
  await open(page, { ...oneRefund, guards: { 'max-steps': { limit: 7 } } });
  await page.getByRole('switch', { name: 'Max steps' }).click();
  await page.reload();
  await page.getByRole('switch', { name: 'Max steps' }).click();
  await expect(field(page, 'Max steps limit')).toHaveValue('7');
});

test('a run without guards is shared with the guards, and with edits made since', async ({ page, otherProfile }) => {
  await open(page);
  await runAtOnce(page);
  await button(page, 'Run without guards').click();
  await expect(verdict(page)).toContainText('Still going at step 200', { timeout: 15_000 });
  await field(page, 'System prompt').fill('Written after the run.');
  const link = await sharedLink(page, { withRun: true });
  for (const _ of ['once', 'twice']) {
    await otherProfile.goto(link);
    await expect(otherProfile).not.toHaveURL(/#/);
    await expect(verdict(otherProfile)).toContainText(/Still going at step 200.*The set-up has changed/s);
  }
  expect([await stored(otherProfile, 'drafts'), await stored(otherProfile, 'runs')]).toMatchObject([[{}], [{}]]);
  await otherProfile.reload();
  await expect(field(otherProfile, 'System prompt')).toHaveValue('Written after the run.');
  await field(otherProfile, 'Speed').selectOption('Instant');
  await button(otherProfile, 'Run with your guards').click();
  await expect(verdict(otherProfile)).toContainText('Stopped at step');
});

test('a link that was opened and edited opens as it was sent, and offers the edited copy', async ({ page }) => {
  await open(page, oneRefund);
  await field(page, 'Task').fill('My own task');
  await open(page, oneRefund);
  await expect(field(page, 'Task')).toHaveValue(oneRefund.task);
  await button(page, 'Open my copy').click();
  await expect(field(page, 'Task')).toHaveValue('My own task');
});

test('a scenario with an error in a form is exported, and imported as it was left', async ({ page, otherProfile }) => {
  await open(page, oneRefund);
  await field(page, 'Budget limit').fill('lots');
  await button(page, 'Share').click();
  const file = await downloadedText(page, button(page, 'Export the scenario'));
  await closeDialog(page);
  await open(otherProfile);
  await importFile(otherProfile, 'refund.yaml', file);
  await expect(field(otherProfile, 'Budget limit')).toHaveValue('lots');
  await expect(region(otherProfile, 'Guardrails')).toContainText('Must be a number');
});
