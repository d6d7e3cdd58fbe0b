import { endless, lookUp, twoRefunds } from '../lib/page/testing/scenarios';
import { button, expect, region, runAtOnce, switchTo, test, verdict } from './support';

const cards = (page) => page.getByRole('form', { name: /^Approval of/ });
const effects = (page) => region(page, 'Side effects').getByRole('listitem');

/** Two clicks on one spot, as slow as a hand makes them, so that the page has changed in between. */
async function clickTwice(control) {
  const page = control.page();
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const pause of [160, 300]) {
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForTimeout(pause);
  }
}

test('a double-click on Approve or Deny answers one call', async ({ sharedPage: page }) => {
  await switchTo(page, { ...twoRefunds, task: 'Refund orders A-11, B-22 and C-33.' });
  await runAtOnce(page);
  await expect(cards(page)).toHaveCount(3);
  await clickTwice(button(page, 'Approve').first());
  await expect(cards(page)).toHaveCount(2);
  await clickTwice(button(page, 'Deny').first());
  await expect(cards(page)).toHaveCount(1);
  await button(page, 'Approve').click();
  await expect(effects(page)).toHaveText([/A-11/, /C-33/]);
});

test('a double press on Run or Pause is one press, and Step takes two', async ({ sharedPage: page }) => {
  await switchTo(page, endless);
  await clickTwice(button(page, 'Run'));
  await expect(verdict(page)).toContainText('Running');
  await button(page, 'Pause').click({ trial: true });
  await button(page, 'Pause').press('Enter');
  await expect(button(page, 'Continue')).toBeVisible();
  await page.keyboard.press('Enter');
  await page.waitForTimeout(300);
  const [, steps] = /Paused after step (\d+)/.exec(await verdict(page).textContent());
  await clickTwice(button(page, 'Step'));
  await expect(verdict(page)).toContainText(`Paused after step ${Number(steps) + 2}`);
});

test('a double-click removes one row, and leaves a dialog open', async ({ sharedPage: page }) => {
  const responses = ['A-1', 'A-2', 'A-3'].map((id) => ({ when: { id }, result: 'shipped' }));
  await switchTo(page, { task: 'Check order A-1.', tools: [{ ...lookUp, responses }] });
  await clickTwice(button(page, 'Edit get_order'));
  await clickTwice(button(page, 'Remove response 1'));
  await expect(button(page, /^Remove response \d$/)).toHaveCount(2);
});
