import { lookUp } from '../lib/page/testing/scenarios';
import { readGuardsFile } from '../lib/scenario/guards-file';
import { button, downloadedText, expect, expectAccessible, field, open, region, test } from './support';

test('the limits on screen leave as a file and as code', async ({ page }) => {
  await open(page, { task: 'Check order A-17.', tools: [lookUp] });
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
