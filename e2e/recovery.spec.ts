import { urlAlphabet } from 'nanoid';
import { twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  confirmAndRun,
  downloadedText,
  expect,
  expectAccessible,
  exportedEvents,
  field,
  linkTo,
  modelAt,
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

async function crash(page, name, how = 'with an error') {
  const worker = page.workers().find((each) => each.url().includes(`/${name}.js`));
  await worker.evaluate(CRASHES[how]);
  await expect(alert(page, 'The engine stopped unexpectedly')).toBeVisible();
}

for (const [part, address] of [
  ['the engine', /workers\/engine\.js/],
  ['the vocabulary', /o200k_base/],
  ['the price table', /workers\/chunks\/dist-/],
]) {
  test(`without ${part}, Run says so, and works at the next try`, async ({ page }) => {
    const mend = await cutOff(page, address);
    await open(page);
    await field(page, 'Task').fill(TASK);
    await runAtOnce(page);
    await expect(notDownloaded(page)).toBeVisible();
    await expect(button(page, 'Run')).toBeEnabled();
    await mend();
    await button(page, 'Try again').click();
    await expect(region(page, 'Tools')).toContainText(/\d+ tokens on every call/);
    await expect(field(page, 'Task')).toHaveValue(TASK);
    await button(page, 'Run').click();
    await expect(verdict(page)).toContainText('Stopped at step 5');
  });
}

test('a link waits for an engine that did not arrive', async ({ page }) => {
  const mend = await cutOff(page, /workers\/engine\.js/);
  await page.goto(`./${await linkTo(twoRefunds)}`);
  await expect(notDownloaded(page)).toBeVisible();
  await mend();
  await button(page, 'Try again').click();
  await expect(field(page, 'Task')).toHaveValue(twoRefunds.task);
});

test('a provider that did not arrive costs nothing, and the key outlasts the retry', async ({ page, serve }) => {
  const server = await serve(() => ({ text: 'Hello.' }), { key: 'a-key-for-the-test' });
  const mend = await cutOff(page, /openai-compatible/);
  await open(page, { task: 'Say hello.', model: modelAt(server) });
  await confirmAndRun(page, 'a-key-for-the-test');
  await expect(notDownloaded(page)).toBeVisible();
  await expect(button(page, 'Continue')).toBeVisible();
  await mend();
  await button(page, 'Try again').click();
  await expect(notDownloaded(page)).toBeHidden();
  await button(page, 'Continue').click();
  await expect(verdict(page)).toContainText('Answered at step 1');
  expect((await exportedEvents(page)).filter(({ type }) => type === 'model-called')).toHaveLength(1);
});

for (const [part, ask, arrived] of [
  ['a screen', (page) => page.getByRole('link', { name: 'Lessons' }).click(), (page) => button(page, 'Start lesson 1')],
  ['the editor', (page) => button(page, 'Edit as YAML').click(), (page) => page.locator('.monaco-editor')],
  ['a dialog', (page) => button(page, 'Share').click(), (page) => page.getByRole('dialog')],
]) {
  test(`${part} that did not arrive leaves the rest of the page standing`, async ({ page }) => {
    await open(page);
    await field(page, 'Task').fill(TASK);
    const mend = await cutOff(page, /_next\/static\/chunks/);
    await ask(page);
    await expect(notDownloaded(page)).toBeVisible({ timeout: 10_000 });
    await expectAccessible(page);
    await mend();
    await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
    await page.getByRole('link', { name: 'Playground' }).click();
    await expect(field(page, 'Task')).toHaveValue(TASK);
    await ask(page);
    await expect(arrived(page)).toBeVisible({ timeout: 15_000 });
  });
}

for (const how of Object.keys(CRASHES)) {
  test(`after a crash ${how}, a run goes on from where it was`, async ({ page }) => {
    await open(page, { ...twoRefunds, task: 'Refund order A-11.' });
    await runAtOnce(page);
    await expect(button(page, 'Approve')).toBeVisible();
    await crash(page, 'engine', how);
    await button(page, 'Try again').click();
    await button(page, 'Approve').click();
    await expect(verdict(page)).toContainText('Answered');
    await expect(region(page, 'Side effects').getByRole('listitem')).toHaveCount(1);
  });
}

test('a silent crash is noticed even when the random ids start with a dash', async ({ page, context }) => {
  const dash = urlAlphabet.indexOf('-');
  await context.route(/workers\/engine\.js/, async (route) => {
    const response = await route.fetch();
    const rigged = `crypto.getRandomValues = (bytes) => bytes.fill(${dash});`;
    await route.fulfill({ response, body: rigged + (await response.text()) });
  });
  await open(page);
  await expect(button(page, 'Tokenizer: o200k_base')).toBeVisible();
  await crash(page, 'engine', 'without a word');
});

test('after a crash, the audit reads its logs again', async ({ page }) => {
  await page.goto('./?screen=audit');
  await button(page, 'Try a sample log').click();
  await expect(page.getByRole('img', { name: /catches against false stops/ })).toBeVisible();
  await crash(page, 'audit');
  await button(page, 'Try again').click();
  await expect(alert(page, 'The engine stopped')).toBeHidden();
  await page.getByRole('row').nth(1).getByRole('button').first().click();
  await expect(region(page, 'Findings')).toContainText('It would stop at step');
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
