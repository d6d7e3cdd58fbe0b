import { twoRefunds } from '../lib/page/testing/scenarios';
import { button, expect, field, open, region, runAtOnce, test } from './support';

test('what is typed on a card, a limit that is switched off and a wrong number outlast a reload', async ({ page }) => {
  await open(page, { ...twoRefunds, task: 'Refund order A-11.', guards: { 'max-steps': { limit: 7 } } });
  await page.getByRole('switch', { name: 'Max steps' }).click();
  await runAtOnce(page);
  await field(page, 'Reason to deny').fill('Not sure yet');
  await button(page, 'Edit').click();
  await field(page, 'id').fill('5000');
  await field(page, 'Budget limit').fill('lots');
  await page.reload();
  await expect(field(page, 'Budget limit')).toHaveValue('lots');
  await expect(region(page, 'Guardrails')).toContainText('Must be a number');
  await field(page, 'Budget limit').fill('1');
  await page.getByRole('switch', { name: 'Max steps' }).click();
  await expect(field(page, 'Max steps limit')).toHaveValue('7');
  await expect(field(page, 'Reason to deny')).toHaveValue('Not sure yet');
  await button(page, 'Approve as edited').click();
  await expect(region(page, 'Side effects')).toContainText('refunds/5000');
});
