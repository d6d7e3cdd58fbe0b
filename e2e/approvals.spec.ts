import { lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  chooseFromMenu,
  closeDialog,
  expect,
  expectAccessible,
  exportedEvents,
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

test('of two calls in one turn, one is approved and one denied', async ({ page }) => {
  await open(page, twoRefunds);
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(2);
  for (const card of await cards(page).all()) await expect(card).toBeInViewport({ ratio: 1 });
  await field(cards(page).last(), 'Reason to deny').fill('Already refunded by hand');
  await button(cards(page).first(), 'Approve').click();
  await expect(cards(page)).toHaveCount(1);
  await button(page, 'Deny').click();
  await expect(verdict(page)).toContainText('Answered');
  await expect(ledger(page).getByRole('listitem')).toHaveText([/created refunds\/A-11\+ "paid": true/]);
  await expect(timeline(page)).toContainText('the user denied this call. Reason: Already refunded by hand');

  await field(page, 'Max steps limit').fill('1');
  await expect(verdict(page)).toContainText('Stopped at step 1');
  await expect(ledger(page).getByRole('listitem')).toHaveCount(1);
});

test('an edited call runs with the edit, and a second click on Edit denies nothing', async ({ page }) => {
  await open(page, { ...twoRefunds, task: 'Refund order A-11.' });
  await runAtOnce(page);
  await button(cards(page), 'Edit').dblclick();
  await field(cards(page), 'id').fill('A-12');
  await button(page, 'Approve as edited').click();
  await expect(ledger(page)).toContainText('refunds/A-12');
  await expect(ledger(page)).not.toContainText('A-11');
});

test('nothing runs without a yes: not after Escape, a reload, a reset or Stop', async ({ page }) => {
  await open(page, {
    ...twoRefunds,
    task: 'Look up order A-11, then refund it.',
    tools: [lookUp, ...twoRefunds.tools],
  });
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(1);
  const before = await exportedEvents(page);
  await page.keyboard.press('Escape');
  await page.reload();
  await expect(cards(page)).toHaveCount(1);
  expect(await exportedEvents(page)).toEqual(before);

  await button(page, 'Reset').click();
  await expect(cards(page)).toHaveCount(0);
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(1);
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect(ledger(page)).toContainText('Nothing was created');
});

test('a run that waits in two tabs goes on in only one', async ({ page, context }) => {
  await open(page, { ...twoRefunds, task: 'Refund order A-11.' });
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(1);
  const second = await context.newPage();
  await second.goto('./');
  await expect(cards(second)).toHaveCount(1);
  await button(page, 'Deny').click();
  await expect(verdict(page)).toContainText('Answered');
  await button(second, 'Approve').click();
  await expect(second.getByText('This run went on in another tab')).toBeVisible();
  await expect(timeline(second)).toContainText('the user denied this call');
  await expect(ledger(second)).toContainText('Nothing was created');
});

test('a question survives a reload, and Enter sends nothing while text is being composed', async ({
  page,
  context,
}) => {
  const needsId = {
    ...lookUp,
    responses: [{ when: { id: 'A-17' }, result: 'shipped' }, { error: { missingFields: ['id'], recoverable: false } }],
  };
  await open(page, { task: 'Where is my order?', tools: [needsId, 'ask_user'] });
  await runAtOnce(page);
  await expect(field(page, 'Your answer')).toBeVisible();
  await page.reload();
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
