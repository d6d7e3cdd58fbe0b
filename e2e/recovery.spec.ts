import { urlAlphabet } from 'nanoid';
import { twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  downloadedText,
  expect,
  expectAccessible,
  field,
  open,
  region,
  runAtOnce,
  test,
  verdict,
} from './support';

const TASK = 'Find out why order A-1042 is late, please.';

const alert = (page, words) => page.getByRole('alert').filter({ hasText: words });
const notDownloaded = (page) => alert(page, 'Part of Reins could not be downloaded');

/** Fails these downloads until the function that it gives is called. */
async function cutOff(page, address) {
  await page.context().route(address, (route) => route.abort());
  return () => page.context().unroute(address);
}

const CRASHES = {
  'with an error': () => void setTimeout(() => reportError(new Error('A crash, for the test'))),
  'without a word': () => void setTimeout(() => close()),
};

async function crash(page, name, how) {
  const worker = page.workers().find((each) => each.url().includes(`/${name}.js`));
  await worker.evaluate(CRASHES[how]);
  await expect(alert(page, 'The engine stopped unexpectedly')).toBeVisible();
}

test('Run says so when a part of the engine did not arrive, and works at the next try', async ({ page }) => {
  const parts = [/workers\/engine\.js/, /workers\/chunks\/dist-/, /o200k_base/];
  const mends = await Promise.all(parts.map((address) => cutOff(page, address)));
  await open(page);
  await field(page, 'Task').fill(TASK);
  for (const mend of mends) {
    await runAtOnce(page);
    await expect(notDownloaded(page)).toBeVisible();
    await expect(button(page, 'Run')).toBeEnabled();
    await mend();
    await button(page, 'Try again').click();
  }
  await button(page, 'Show the model and all settings').click();
  await expect(region(page, 'Tools')).toContainText(/\d+ tokens on every call/);
  await expect(field(page, 'Task')).toHaveValue(TASK);
  await button(page, 'Run').click();
  await expect(verdict(page)).toContainText('Stopped at step 5');
});

test('a worker that crashes is started again, even one that says nothing as it goes', async ({ page, context }) => {
  // A lock's name must not start with a dash, which a random id may.
  await context.route(/workers\/engine\.js/, async (route) => {
    const response = await route.fetch();
    const rigged = `crypto.getRandomValues = (bytes) => bytes.fill(${urlAlphabet.indexOf('-')});`;
    await route.fulfill({ response, body: rigged + (await response.text()) });
  });
  await open(page, { ...twoRefunds, task: 'Refund order A-11.' });
  await runAtOnce(page);
  await expect(button(page, 'Approve')).toBeVisible();
  await crash(page, 'engine', 'without a word');
  await context.unrouteAll();
  await button(page, 'Try again').click();
  await button(page, 'Approve').click();
  await expect(verdict(page)).toContainText('Answered');

  await page.getByRole('link', { name: 'Audit' }).click();
  await button(page, 'Try a sample log').click();
  await button(page, 'Try limits on these runs').click();
  await expect(page.getByRole('img', { name: /catches against false stops/ })).toBeVisible();
  await crash(page, 'audit', 'with an error');
  await button(page, 'Try again').click();
  await expect(alert(page, 'The engine stopped')).toBeHidden();
  await page.getByRole('row').nth(1).getByRole('button').first().click();
  await expect(region(page, 'Findings')).toContainText('It would stop at step');
});

test('a screen, the editor or a dialog that did not arrive leaves the rest of the page standing', async ({ page }) => {
  await open(page);
  await field(page, 'Task').fill(TASK);
  const parts = [page.getByRole('link', { name: 'Lessons' }), button(page, 'Edit as YAML'), button(page, 'Share')];
  for (const part of parts) {
    const mend = await cutOff(page, /_next\/static\/chunks/);
    await part.click();
    await expect(notDownloaded(page)).toBeVisible({ timeout: 10_000 });
    await expectAccessible(page);
    await mend();
    await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
    await page.getByRole('link', { name: 'Playground' }).click();
    await expect(field(page, 'Task')).toHaveValue(TASK);
  }
  await button(page, 'Share').click();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('where storage is blocked, all of it runs and says that nothing is saved', async ({ page, context }) => {
  const block = () => {
    const get = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'sessionStorage', 'localStorage'])
      Object.defineProperty(globalThis, name, { get });
  };
  await context.addInitScript(block);
  await context.route(/workers\/engine\.js/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${block})();${await response.text()}` });
  });
  await open(page);
  await expect(alert(page, /not saved.*storage cannot be used/)).toBeVisible();
  await field(page, 'Task').fill(TASK);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/Stopped at step 5.*This run is not saved/s);

  const mend = await cutOff(page, /_next\/static\/chunks/);
  await page.getByRole('link', { name: 'Tune' }).click();
  await expect(notDownloaded(page)).toContainText('export it before you reload', { timeout: 10_000 });
  expect(JSON.parse(await downloadedText(page, button(page, 'Export the scenario'))).task).toBe(TASK);
  await mend();

  await page.goto('./?screen=lessons');
  await button(page, 'Start lesson 1').click();
  await runAtOnce(page);
  await expect(region(page, 'Result')).toContainText('Not solved yet');
});
