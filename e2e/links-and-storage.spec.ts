import { lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import { runScenario } from '../lib/run/testing/run-scenario';
import {
  button,
  chooseFromMenu,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  exportedEvents,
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

test('a link that was cut says so, and half a schema is still there after a reload', async ({ page }) => {
  const half = '{ "type": "object",\n   "properties": { "i';
  await open(page);
  await button(page, 'Edit get_order').click();
  await button(page, 'Edit as JSON Schema').click();
  await field(page, 'JSON Schema of the arguments').fill(half);
  await page.reload();
  await expect(button(page, 'Run')).toBeVisible();
  await page.goto(`./${(await linkTo(twoRefunds)).slice(0, -40)}`);
  await expect(page.getByRole('main')).toContainText('This link is incomplete.');
  await expect(button(page, 'Run')).toBeHidden();
  await button(page, 'Go to the playground').click();
  await button(page, 'Edit get_order').click();
  await expect(field(page, 'JSON Schema of the arguments')).toHaveValue(half);
});

test('a save that fails is announced, and the page goes on working', async ({ page, context, baseURL }) => {
  const browser = await context.newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 1 });
  await open(page);
  await button(page, 'Show the model and all settings').click();
  await field(page, 'System prompt').fill('A long prompt. '.repeat(500));
  await expect(page.getByText(/Your changes are not saved.*storage is full/)).toBeVisible();
  await expect(page.getByText('Saved in this browser')).toBeHidden();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/Stopped at step 5.*This run is not saved/s);
});

test('a run is the same as outside the browser, travels in a link and a file, and can be deleted', async ({
  page,
  otherProfile,
}) => {
  const busy = { chance: 0.6, error: { message: 'Busy.', recoverable: true } };
  const tools = [{ ...lookUp, responses: [busy, ...lookUp.responses] }];
  const scenario = { name: 'Flaky', system: '订单 👩‍💻 + % #', task: 'Check orders A-1, A-2 and A-3.', seed: 3, tools };
  const { log } = await runScenario(scenario);
  await open(page, scenario);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/at step/);
  const headline = await verdict(page).getByRole('heading').innerText();
  expect(await exportedEvents(page)).toEqual(JSON.parse(JSON.stringify(log)));
  await otherProfile.goto(await sharedLink(page, { withRun: true }));
  await expect(verdict(otherProfile)).toContainText(headline);
  await button(otherProfile, 'Share').click();
  await expectAccessible(otherProfile);
  expect(await downloadedText(otherProfile, button(otherProfile, 'Export the scenario'))).toContain(scenario.system);

  await chooseFromMenu(page, /Your scenarios and runs/);
  await button(page, 'Runs').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/ · \d+ steps/]);
  await expectAccessible(page);
  const file = await downloadedText(page, button(page, 'Export Flaky'));
  await button(page, 'Delete Flaky').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('None yet.')).toBeVisible();
  await closeDialog(page);
  await expect(timeline(page)).toBeHidden();
  await importFile(page, 'saved.run.jsonl', file);
  await expect(verdict(page)).toContainText(headline);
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
