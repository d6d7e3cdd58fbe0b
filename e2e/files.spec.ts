import { lookUp } from '../lib/page/testing/scenarios';
import { runScenario } from '../lib/run/testing/run-scenario';
import { readGuardsFile } from '../lib/scenario/guards-file';
import { runLogHeader, runLogLine } from '../lib/scenario/run-log';
import {
  button,
  downloadedText,
  expect,
  expectAccessible,
  field,
  importFile,
  region,
  sharedLink,
  switchTo,
  test,
  verdict,
} from './support';

const input = { task: 'Where is order A-17?', tools: [lookUp], variants: [{ name: 'current' }] };

test("Excel's table is read once its columns are told, and the experiment's link opens on Tune", async ({
  sharedPage: page,
}) => {
  await switchTo(page, input);
  await page.getByRole('link', { name: 'Tune' }).click();
  await button(page, 'Cases').click();
  await button(page, 'Paste a table').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open a file').click();
  const table = 'Customer message,Expected answer,Owner\r\nWhere is the caf\xe9 order?,\x8020,Support\r\n';
  await (await chooser).setFiles({ name: 'cases.csv', mimeType: 'text/csv', buffer: Buffer.from(table, 'latin1') });
  await field(page, 'What “Customer message” is').selectOption('The task');
  await expect(region(page, 'The cases, as they were read')).toContainText('Where is the café order?answerHas: €20');
  await expectAccessible(page);
  await button(page, 'Add 1 case').click();

  const link = await sharedLink(page);
  await switchTo(page);
  await page.goto(link);
  await button(page, 'Cases · 1').click();
  await expect(field(region(page, 'Cases'), 'Task')).toHaveValue('Where is the café order?');
});

test('a run log in UTF-16 whose last line was cut opens as far as it goes', async ({ sharedPage: page }) => {
  const { log } = await runScenario(input);
  const text = `\ufeff${runLogHeader(input)}${log.map(runLogLine).join('')}{"type":"run-res`;
  await switchTo(page);
  await importFile(page, 'run.jsonl', Buffer.from(text, 'utf16le'));
  await expect(page.getByText(/its last line, \d+, was cut short/)).toBeVisible();
  await expect(verdict(page)).toContainText('Answered');
});

test('the limits on screen leave as a file and as code', async ({ sharedPage: page }) => {
  await switchTo(page, { task: 'Check order A-17.', tools: [lookUp] });
  await field(page, 'Max steps limit').fill('7');
  await button(page, 'Share').click();
  const file = await downloadedText(page, button(page, 'Export the limits'));
  expect(readGuardsFile(file)).toMatchObject({ 'max-steps': { limit: 7 } });

  await page.getByText('Show them as TypeScript').click();
  const code = region(page, 'Put these limits on your own agent').locator('pre');
  await expect(code).toContainText("'max-steps': { limit: 7 }");
  await expect(code).toContainText("{ name: 'get_order', sideEffect: 'read-only' }");
  await expectAccessible(page);
});
