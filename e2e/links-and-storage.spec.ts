import { lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  chooseFromMenu,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  importFile,
  linkTo,
  open,
  region,
  runAtOnce,
  sharedLink,
  test,
  timeline,
  verdict,
} from './support';

const AWKWARD = '订单不存在 👩‍💻 é + % #';

test('awkward text makes an exact round trip, by link and by file', async ({ page, otherProfile }) => {
  await open(page);
  await field(page, 'Task').fill(AWKWARD);
  await otherProfile.goto(await sharedLink(page));
  await expect(field(otherProfile, 'Task')).toHaveValue(AWKWARD);

  await button(page, 'Share').click();
  await expectAccessible(page);
  const file = await downloadedText(page, button(page, 'Export the scenario'));
  await field(otherProfile, 'Task').fill('Something else');
  await importFile(otherProfile, 'scenario.yaml', `\ufeff${file.replaceAll('\n', '\r\n')}`);
  await expect(field(otherProfile, 'Task')).toHaveValue(AWKWARD);
});

test('a link that was cut says so, and leaves the drafts alone', async ({ page }) => {
  await open(page);
  await field(page, 'Task').fill('My own work');
  const noise = Array.from({ length: 200 }, (_, index) => Math.sin(index).toString(36)).join(' ');
  const link = await linkTo({ task: noise });
  for (const cut of [1, 40, 400]) {
    await page.goto(`./${link.slice(0, -cut)}`);
    await expect(page.getByRole('main')).toContainText('This link is incomplete.');
    await expect(button(page, 'Run')).toBeHidden();
    await button(page, 'Go to the playground').click();
    await expect(field(page, 'Task')).toHaveValue('My own work');
  }
});

test('a draft in one tab and a link in another both survive', async ({ page, context }) => {
  await open(page);
  await field(page, 'Task').fill('First tab');
  const second = await context.newPage();
  await open(second, twoRefunds);
  await field(second, 'Task').fill('Second tab');
  await page.reload();
  await second.reload();
  await expect(field(page, 'Task')).toHaveValue('First tab');
  await expect(field(second, 'Task')).toHaveValue('Second tab');
});

test('two tabs on one draft do not save over each other', async ({ page, context }) => {
  await open(page);
  const second = await context.newPage();
  await open(second);
  await field(page, 'Task').fill('From the first');
  await expect(field(second, 'Task')).toHaveValue('From the first');
  await field(second, 'System prompt').fill('From the second');
  await page.reload();
  await expect(field(page, 'Task')).toHaveValue('From the first');
  await expect(field(page, 'System prompt')).toHaveValue('From the second');
});

test('half a schema is back as typed after a reload', async ({ page }) => {
  const half = '{ "type": "object",\n   "properties": { "i';
  await open(page);
  await button(page, 'Edit get_order').click();
  await button(page, 'Edit as JSON Schema').click();
  await field(page, 'JSON Schema of the arguments').fill(half);
  await page.reload();
  await button(page, 'Run').click();
  await expect(page.getByText(/tools\[0\]\.parameters is not valid yet/)).toBeVisible();
  await button(page, 'Edit get_order').click();
  await expect(field(page, 'JSON Schema of the arguments')).toHaveValue(half);
});

test('a save that fails is announced, and the page goes on working', async ({ page, context, baseURL }) => {
  const browser = await context.newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 1 });
  await open(page);
  await field(page, 'System prompt').fill('A long prompt. '.repeat(500));
  await expect(page.getByText(/Your changes are not saved.*storage is full/)).toBeVisible();
  await expect(page.getByText('Saved in this browser')).toBeHidden();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/Stopped at step 5.*This run is not saved/s);
});

test('a run travels in a link and in a file, and can be listed and deleted', async ({ page, otherProfile }) => {
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await otherProfile.goto(await sharedLink(page, { withRun: true }));
  await expect(verdict(otherProfile)).toContainText('Stopped at step 5');

  await chooseFromMenu(page, /Your scenarios and runs/);
  await button(page, 'Runs').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/stopped · 5 steps/]);
  await expectAccessible(page);
  const log = await downloadedText(page, button(page, /^Export The order/));
  await button(page, /^Delete The order/).click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('None yet.')).toBeVisible();
  await closeDialog(page);
  await expect(timeline(page)).toBeHidden();
  await importFile(page, 'saved.run.jsonl', log);
  await expect(verdict(page)).toContainText('Stopped at step 5');
});

test('a broken file names its line, and the work on screen stays', async ({ page }) => {
  await open(page);
  await field(page, 'Task').fill('My own work');
  await importFile(page, 'typo.yaml', 'task: Hello\nguards:\n  max-stesp: { limit: 3 }\n');
  await expect(page.getByText(/Line 3.*max-stesp.*Did you mean "max-steps"/)).toBeVisible();
  await importFile(page, 'huge.yaml', `task: ${'a'.repeat(5 * 1024 * 1024)}`);
  await expect(page.getByText(/larger than the limit of 5 MB/)).toBeVisible();
  await expect(field(page, 'Task')).toHaveValue('My own work');
});

test('the embedded view runs, and stores nothing', async ({ page }) => {
  await page.goto(`./?embed${await linkTo({ name: 'On a slide', task: 'Check order A-17.', tools: [lookUp] })}`);
  await expect(page.getByRole('heading', { name: 'On a slide' })).toBeVisible();
  await expect(region(page, 'Set-up')).toBeHidden();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('held at customs');
  await expectAccessible(page);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});
