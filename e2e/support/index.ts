import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test as base, expect } from '@playwright/test';
import { exampleScenario } from '../../lib/lessons';
import { startFakeServer } from '../../lib/models/providers/testing/fake-server';
import { writeFragment } from '../../lib/scenario/link';
import { isSimulated } from '../../lib/scenario/real-parts';
import { checkScenario } from '../../lib/scenario/scenario';

export { modelAt } from '../../lib/page/testing/scenarios';
export { expect };

/** Collects uncaught errors and breaches of the security policy, which fail the test that caused them. */
function watchForFaults(context) {
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  return faults;
}

export const test = base.extend({
  context: async ({ context }, use) => {
    const faults = watchForFaults(context);
    await use(context);
    expect(faults).toEqual([]);
  },

  sharedProfile: [
    async ({ browser }, use, { project }) => {
      const context = await browser.newContext({ baseURL: project.use.baseURL, serviceWorkers: 'block' });
      const faults = watchForFaults(context);
      const page = await context.newPage();
      await open(page);
      await use({ page, faults });
      await context.close();
    },
    { scope: 'worker' },
  ],

  /**
   * A page that earlier tests have used, since loading one takes longer than most tests do. Start with `switchTo`.
   * A test that reloads, or needs empty storage, takes `page`.
   */
  sharedPage: async ({ sharedProfile: { page, faults }, viewport }, use) => {
    await page.setViewportSize(viewport);
    await use(page);
    expect(faults.splice(0)).toEqual([]);
  },

  /** Starts OpenAI-compatible servers on loopback, and closes them after the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serve: async ({}, use) => {
    const servers = [];
    await use(async (script, options) => servers[servers.push(await startFakeServer(script, options)) - 1]);
    await Promise.all(servers.map((server) => server.close()));
  },

  /** A page in another browser profile, which shares no storage with the first. */
  otherProfile: async ({ browser, baseURL }, use) => {
    const context = await browser.newContext({ baseURL });
    await use(await context.newPage());
    await context.close();
  },
});

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const verdict = (page) => region(page, 'Verdict');
export const timeline = (page) => region(page, 'Timeline');

export async function linkTo(input) {
  return `#${await writeFragment({ input }, () => undefined)}`;
}

/** Opens the page: on a scenario, by its link, or else as a first visit does. */
export async function open(page, input) {
  await page.goto(input ? `./${await linkTo(input)}` : './');
  await expect(button(page, 'Run')).toBeVisible();
}

/** Goes to a screen, as the browser's Back button would: with no page load. */
export function goToAddress(page, query) {
  return page.evaluate((address) => {
    history.pushState(null, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
  }, `./${query}`);
}

/** Opens a link with no page load. */
export async function followLink(page, link) {
  await page.evaluate((hash) => location.assign(hash), link.slice(link.indexOf('#')));
  await expect(page).not.toHaveURL(/#/);
}

export async function openLesson(page, id) {
  await switchTo(page);
  await goToAddress(page, `?screen=lessons&lesson=${id}`);
  await expect(region(page, 'Lesson')).toBeVisible();
}

/** Opens a scenario by its link, in a page that is already loaded. */
export async function switchTo(page, input = exampleScenario('missing-order')) {
  await followLink(page, await linkTo(input));
  await goToAddress(page, '');
  // Only a simulation has a speed, which an earlier test may have changed.
  if (isSimulated(checkScenario(input).scenario)) await field(page, 'Speed').selectOption('1×');
}

export async function runAtOnce(page) {
  await field(page, 'Speed').selectOption('Instant');
  await button(page, 'Run').click();
}

export async function closeDialog(page) {
  await button(page.getByRole('dialog'), 'Done').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

export async function chooseFromMenu(page, item) {
  await button(page, /^Scenario:/).click();
  await button(page, item).click();
}

export async function importFile(page, name, text) {
  const chooser = page.waitForEvent('filechooser');
  await chooseFromMenu(page, /^Import/);
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

export async function downloadedText(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFileSync(await download.path(), 'utf8');
}

export async function sharedLink(page, { withRun = false } = {}) {
  await button(page, 'Share').click();
  const link = field(page, 'Link');
  await expect(link).toHaveValue(/#/);
  if (withRun) {
    const without = await link.inputValue();
    await page.getByLabel('Include the run on screen').check();
    await expect(link).not.toHaveValue(without);
  }
  const address = await link.inputValue();
  await closeDialog(page);
  return address;
}

/** The events of the run on screen, through its export. */
export async function exportedEvents(page) {
  await button(page, 'Share').click();
  const text = await downloadedText(page, button(page, 'Export the run'));
  await closeDialog(page);
  const [, ...lines] = text.trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Runs a scenario that came by link on its real model, through the confirmation. */
export async function confirmAndRun(page, key) {
  await button(page, 'Run').click();
  if (key) await field(page, 'API key').fill(key);
  await button(page, 'Confirm and run').click();
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
/** The two schemes differ only in their colours, so the other rules run once. */
const RULES = { dark: ['color-contrast', 'link-in-text-block'], light: WCAG };

/** Checks the page as it stands against WCAG 2.2 AA, in light and in dark. */
export async function expectAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  for (const [colorScheme, runOnly] of Object.entries(RULES)) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // The editor takes its colours from script, a frame after the styles do.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const violations = await page.evaluate(async (options) => (await window.axe.run(options)).violations, {
      runOnly,
      resultTypes: ['violations'],
    });
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
}
