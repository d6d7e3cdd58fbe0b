import { runLogHeader, runLogLine } from '../lib/formats/run-log';
import { lookUp } from '../lib/page/testing/scenarios';
import { runScenario } from '../lib/runner/testing/run-scenario';
import {
  button,
  expect,
  expectAccessible,
  field,
  importFile,
  open,
  region,
  sharedLink,
  test,
  verdict,
} from './support';

const input = { task: 'Where is order A-17?', tools: [lookUp], variants: [{ name: 'current' }] };

test("Excel's table is read once its columns are told, and the experiment's link opens on Tune", async ({ page }) => {
  await open(page, input);
  await page.getByRole('link', { name: 'Tune' }).click();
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
  await page.goto('about:blank');
  await page.goto(link);
  await expect(field(region(page, 'Cases'), 'Task')).toHaveValue('Where is the café order?');
});

test('a run log in UTF-16 whose last line was cut opens as far as it goes', async ({ page }) => {
  const { log } = await runScenario(input);
  const text = `\ufeff${runLogHeader(input)}${log.map(runLogLine).join('')}{"type":"run-res`;
  await open(page);
  await importFile(page, 'run.jsonl', Buffer.from(text, 'utf16le'));
  await expect(page.getByText(/its last line, \d+, was cut short/)).toBeVisible();
  await expect(verdict(page)).toContainText('Answered');
});
