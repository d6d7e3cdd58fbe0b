import {
  button,
  closeDialog,
  confirmAndRun,
  expect,
  exportedEvents,
  field,
  open,
  region,
  test,
  timeline,
  verdict,
} from '../e2e/support';
import { vocabularyReader } from '../lib/cli/vocabularies';
import { MODEL } from './setup';
import { CHINESE, expectServerCutOff, liveModel, longWinded, lookUpScenario, whenWriting } from './testing/support';

test('the connection check finds the model', async ({ page }) => {
  await open(page, { task: 'Say hello.' });
  await button(page, /Change the model/).click();
  await field(page, 'Provider').selectOption('other');
  await field(page, 'Address').fill(liveModel().baseUrl);
  await button(page, 'Check connection').click();
  await expect(field(page, 'Model id')).toHaveValue(MODEL);
  await closeDialog(page);
});

test('a tool call streams in, runs, and is billed', async ({ page }) => {
  await open(page, lookUpScenario());
  await confirmAndRun(page);
  const partial = await page.waitForFunction(() => {
    const text = document.querySelector('[aria-label="Timeline"]')?.textContent;
    return text?.includes('get_order') && text;
  });
  expect(await partial.jsonValue()).not.toMatch(/billed|held at customs/);
  await expect(verdict(page)).toContainText(/at step 2/);
  await expect(timeline(page)).toContainText('held at customs');
  await expect(region(page, 'Cost')).toContainText('billed');
});

test('Stop stops the server in mid-reply', async ({ page }) => {
  await open(page, longWinded());
  await confirmAndRun(page);
  await whenWriting();
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expectServerCutOff();
  const failed = (await exportedEvents(page)).find(({ type }) => type === 'model-failed');
  expect(failed).toMatchObject({ partialText: expect.stringMatching(/\w/), charge: { basis: 'reserved' } });
});

test('a tight budget holds', async ({ page }) => {
  await open(page, { ...longWinded({ price: { input: 2, output: 100 } }), guards: { budget: { usd: 0.003 } } });
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('might have passed the budget');
  const replies = (await exportedEvents(page)).filter(({ type }) => type === 'model-replied');
  expect(replies).toMatchObject([{ cutOff: true, charge: { basis: 'billed' } }]);
  expect(replies[0].charge.cost).toBeLessThanOrEqual(0.003e9);
});

test("with the model's tokenizer.json, the page estimates a request within a few tokens", async ({ page }) => {
  const buffer = Buffer.from(await vocabularyReader(undefined)(MODEL));
  await open(page, { ...longWinded({ maxOutputTokens: 1 }), task: CHINESE, guards: { 'max-steps': { limit: 1 } } });
  await button(page, /tokens sent/).click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a tokenizer.json').click();
  await (await chooser).setFiles({ name: 'smol.json', mimeType: 'application/json', buffer });
  await expect(page.getByRole('dialog')).toContainText('smol.json');
  await closeDialog(page);
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Stopped at step 1');
  const [, estimate, bill] = /est\. (\d+)billed (\d+) tokens/.exec(await timeline(page).textContent());
  expect(Math.abs(estimate - bill)).toBeLessThanOrEqual(3);
});
