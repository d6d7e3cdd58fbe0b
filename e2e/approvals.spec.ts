import { lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  chooseFromMenu,
  closeDialog,
  expect,
  expectAccessible,
  field,
  open,
  region,
  runAtOnce,
  test,
  timeline,
  verdict,
} from './support';

const cards = (page) => page.getByRole('form', { name: /^Approval of/ });
const ledger = (page) => region(page, 'Side effects');

test("a destructive tool of one's own waits for approval", async ({ page }) => {
  await open(page);
  await chooseFromMenu(page, 'New scenario');
  await expect(button(page, /^Scenario: My scenario/)).toBeVisible();
  await field(page, 'Task').fill('Delete the database staging-7.');
  await button(page, 'Attach a tool').click();
  await expect(button(page, 'Attach give_up')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Make your own').click();
  await field(page, 'Name').fill('delete_database');
  await field(page, 'Description').fill('Delete a database for good.');
  await button(page, 'Add an argument').click();
  await field(page, 'Name of argument 1').fill('database');
  await closeDialog(page);
  await runAtOnce(page);
  await expect(cards(page)).toContainText(/Allow delete_database\?destructive.*staging-7/);
  await expect(ledger(page)).toContainText('Nothing was created');
  await expectAccessible(page);
  await button(page, 'Approve').click();
  await expect(verdict(page)).toContainText('Answered');
  await expect(ledger(page)).toContainText('delete_database');
});

test('of two calls in one turn, one is edited and approved, and one denied', async ({ page }) => {
  await open(page, twoRefunds);
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(2);
  for (const card of await cards(page).all()) await expect(card).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await field(cards(page).last(), 'Reason to deny').fill('Already refunded by hand');
  // The second click must not land on Deny.
  await button(cards(page).first(), 'Edit').dblclick();
  await field(cards(page).first(), 'id').fill('A-12');
  await button(page, 'Approve as edited').click();
  await expect(cards(page)).toHaveCount(1);
  await button(page, 'Deny').click();
  await expect(timeline(page)).toContainText('the user denied this call. Reason: Already refunded by hand');
  await expect(ledger(page).getByRole('listitem')).toHaveText([/created refunds\/A-12\+ "paid": true/]);
});

test('Enter sends no answer while text is being composed', async ({ page, context }) => {
  const needsId = {
    ...lookUp,
    responses: [{ when: { id: 'A-17' }, result: 'shipped' }, { error: { missingFields: ['id'], recoverable: false } }],
  };
  await open(page, { task: 'Where is my order?', tools: [needsId, 'ask_user'] });
  await runAtOnce(page);
  await field(page, 'Your answer').focus();
  const input = await context.newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'dingdan', selectionStart: 7, selectionEnd: 7 });
  await page.keyboard.press('Enter');
  await input.send('Input.insertText', { text: '订单' });
  await page.keyboard.type(' A-17');
  await expect(field(page, 'Your answer')).toHaveValue('订单 A-17');
  await page.keyboard.press('Enter');
  await expect(verdict(page)).toContainText(/Answered.*shipped/s);
});
