import { auditGuards } from '../lib/audit/guards';
import { healthyRun, jsonl, loopingRun } from '../lib/audit/importers/testing/logs';
import { readGuardsFile } from '../lib/scenario/guards-file';
import {
  button,
  downloadedText,
  expect,
  expectAccessible,
  field,
  goToAddress,
  region,
  runAtOnce,
  switchTo,
  test,
  timeline,
  verdict,
} from './support';

const NIGHT = jsonl(healthyRun({ id: 'fine', outcome: 'success' }), loopingRun({ id: 'stuck', model: 'gpt-4o' }));
const readAuditGuards = (text) => auditGuards(readGuardsFile(text));
const outcome = (page) => region(page, 'Outcome');

async function choose(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose files').click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
}

test('a sample leads to a finding, and on to a fix in the Playground', async ({ sharedPage: page }) => {
  await switchTo(page);
  await goToAddress(page, '?screen=audit');
  await expect(page.getByText('Nothing is uploaded')).toBeVisible();
  await button(page, 'Try a sample log').click();
  await expect(region(page, 'Where the money went')).toContainText(/spent, \d+% of it on text that was sent again/);
  await expectAccessible(page);
  await button(page, 'Try limits on these runs').click();
  await expect(page.getByRole('img', { name: /catches against false stops/ })).toBeVisible();
  await expect(outcome(page)).toContainText(/stop [1-9]\d* of 24 runs/);
  await expectAccessible(page);

  await page.getByRole('row').nth(1).getByRole('button').first().click();
  await expect(region(page, 'Findings')).toContainText('It would stop at step');
  await expect(timeline(page)).toContainText('nudged');
  await page.goBack();
  await expect(outcome(page)).toBeVisible();
  await page.goForward();
  await button(page, 'Try a fix in the Playground').click();
  await expect(button(page, /^Scenario:/)).toContainText('From the log');
  await expect(verdict(page)).toBeVisible();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step');
});

test('limits judge the runs as they move, are suggested and exported, and outlast a reload', async ({ page }) => {
  await page.goto('./?screen=audit');
  await choose(page, { 'night.jsonl': `${NIGHT}\n{"cut`, 'notes.txt': 'hello' });
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /night.jsonl, line 3.*notes.txt is not in a known format/s,
  );
  await button(page, 'Dismiss these messages').click();
  await expect(page.getByRole('main').getByRole('alert')).toBeHidden();
  await button(page, 'Try limits on these runs').click();
  await expect(outcome(page)).toContainText('stop 1 of 2 runs');
  await expect(page.getByRole('row', { name: /stuck/ })).toContainText('Cut off');
  await button(page, 'Mark stuck bad').click();
  await field(page, 'Max steps').click();
  await field(page, 'Max steps slider').press('Home');
  await expect(page.getByRole('row', { name: /fine/ })).toContainText('False stop: Max steps, step 2');

  await page.reload();
  await button(page, 'Try limits on these runs').click();
  await expect(outcome(page)).toContainText('stop 2 of 2 runs');
  await expect(button(page, 'Mark stuck bad')).toHaveAttribute('aria-pressed', 'true');
  await button(page, /^Suggest limits/).click();
  await expect(outcome(page)).toContainText('stop 1 of 2 runs');

  await field(page, 'Max steps limit').fill('none');
  await expect(region(page, 'Limits').getByRole('alert')).toContainText('max-steps');
  await field(page, 'Max steps limit').fill('7');
  await button(page, 'Export these limits').click();
  await expect(page.getByRole('dialog')).toContainText('reins proxy --guards guards.yaml');
  await button(page, 'AI SDK').click();
  expect(await downloadedText(page, button(page, 'Download guards.ts'))).toContain("'max-steps': { limit: 7 }");
  await expectAccessible(page);
  await button(page, 'Any agent').click();
  const [first, ...others] = readAuditGuards(await downloadedText(page, button(page, 'Download guards.yaml')));
  expect(first.options).toMatchObject({ limit: 7 });
  expect(others.map(({ guard }) => guard.group)).toEqual(Array(5).fill('loops'));
  await button(page, 'Done').click();

  await expect(outcome(page)).toContainText('No price is known for 1 run');
  await field(page, 'Price runs with no known price as').selectOption('gpt-4o');
  await expect(outcome(page)).toContainText(/Money saved\$0\.00\d+ of/);

  await button(page, 'Across runs').click();
  await expect(region(page, 'Tool errors')).toContainText('most 12');
  await expectAccessible(page);
  await button(page, 'Remove all').click();
  await button(page, 'Undo').click();
  await button(page, '1 log in this audit').click();
  await button(page, 'Remove night.jsonl').click();
  await expect(button(page, 'Choose files')).toBeVisible();

  // A pasted log that ends in mid-call opens, on a phone too.
  await page.setViewportSize({ width: 390, height: 800 });
  await field(page, 'Or paste a log').fill(JSON.stringify(healthyRun().messages.slice(0, 2)));
  await button(page, 'Audit this log').click();
  await button(page, 'Try limits on these runs').click();
  await button(page, /^Where.*Pasted log#1/).click();
  await expect(timeline(page)).toContainText('unanswered');
  await button(page, 'All runs').click();
  await expect(button(page, /^Where.*Pasted log#1/)).toBeFocused();
});

test('a long log shows progress and can be cancelled, and a table draws only the rows in view', async ({ page }) => {
  const runs = (count) =>
    Array.from({ length: count }, (_, index) => JSON.stringify(loopingRun({ id: `run-${index}` }))).join('\n');
  await page.goto('./?screen=audit');
  await choose(page, { 'long.jsonl': runs(12_000) });
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[1-9]/);
  await button(page, 'Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await choose(page, { 'short.jsonl': runs(300) });
  await expect(outcome(page)).toContainText('stop 300 of 300 runs');
  await button(page, 'Run').click();
  await button(page, 'Run').click();
  await expect(page.getByRole('row').nth(1)).toContainText('run-299');
  expect(await page.getByRole('row').count()).toBeLessThan(60);
});
