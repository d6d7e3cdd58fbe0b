import { chromium } from '@playwright/test';
import { test as base, button, expect, exportedEvents, open, timeline, verdict } from '../e2e/support';
import { failingLookUp, inBrowser } from './browser-scenarios';
import { findBrowserModel } from './setup';

const test = base.extend({
  /** A profile on disk: a private one has no room for real weights. */
  context: async ({ launchOptions, baseURL }, use, { outputDir }) => {
    const context = await chromium.launchPersistentContext(outputDir, {
      ...launchOptions,
      baseURL,
      serviceWorkers: 'allow',
    });
    await use(context);
    await context.close();
  },
});

test.slow();

const SLOW = { timeout: 300_000 };

async function addModelAndRun(page, scenario) {
  const file = await findBrowserModel();
  await open(page, scenario);
  await button(page, 'Run').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose its file').click();
  await (await chooser).setFiles(file);
  await button(page.getByRole('dialog'), 'Run').click();
}

test('in the page, a guard stops a real loop', async ({ page }) => {
  await addModelAndRun(page, failingLookUp);
  await expect(verdict(page)).toContainText('Stopped at step', SLOW);
  const events = await exportedEvents(page);
  expect(events.filter(({ type }) => type === 'call-proposed').length).toBeGreaterThan(2);
  expect(events.flatMap(({ fired = [] }) => fired).at(-1).guard).toMatch(/repeat|failure/);
});

test('in the page, Stop aborts a reply, and a second visit answers offline', async ({ page, context }) => {
  await addModelAndRun(page, { task: 'Write a very long story about a lighthouse keeper.', model: inBrowser });
  await expect(timeline(page)).toContainText(/lighthouse/i, SLOW);
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled', { timeout: 5000 });
  const failed = (await exportedEvents(page)).find(({ type }) => type === 'model-failed');
  expect(failed.partialText).toMatch(/\w/);

  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.close();
  await context.setOffline(true);
  const again = await context.newPage();
  await open(again, { task: 'What is the capital of France?', model: inBrowser });
  await button(again, 'Run').click();
  await expect(verdict(again)).toContainText('Answered', SLOW);
  await expect(timeline(again)).toContainText('Paris');
});
