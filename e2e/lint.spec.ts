import { lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  followLink,
  linkTo,
  region,
  runAtOnce,
  switchTo,
  test,
  verdict,
} from './support';

const noCause = /get_order: Its error gives no cause/;
const finding = (page, name) => page.getByRole('dialog').getByRole('listitem', { name });

test('a fix is adjusted, clears its finding and ends the loop', async ({ sharedPage: page }) => {
  await switchTo(page);
  await button(page, noCause).click();
  const words = field(finding(page, 'Its error gives no cause'), 'The words of the fix');
  await expect(words).toHaveValue(/\{\{id}} does not exist/);
  await words.fill('Order {{id}} does not exist in this shop. Tell the user.');
  await expectAccessible(page);
  await button(finding(page, 'Its error gives no cause'), 'Apply').click();
  await expect(words).toBeHidden();
  await closeDialog(page);
  await expect(button(page, noCause)).toBeHidden();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('in this shop');
});

test('the prompt is linted as it is typed, and a fix becomes a variant', async ({ sharedPage: page }) => {
  await switchTo(page, { task: '查询订单 A-1。' });
  await field(page, 'System prompt').fill('你是客服。绝不放弃。');
  await button(region(page, 'Set-up'), /It leaves no way to give up/).click();
  await button(finding(page, 'It leaves no way to give up'), 'Try as a variant').click();
  await expect(page).toHaveURL(/screen=tune/);
  await page.goBack();
  await expect(field(page, 'System prompt')).toHaveValue('你是客服。绝不放弃。');
  await button(page, 'Share').click();
  expect(await downloadedText(page, button(page, /^Export the scenario/))).toContain('你是客服。如果任务无法完成');
});

test('a lesson that is being solved offers no fix for what it locks', async ({ sharedPage: page }) => {
  const tools = [{ ...lookUp, responses: [{ error: 'Error' }] }];
  const lesson = { story: 'It loops.', goal: 'Stop it.', locked: ['tools.get_order.responses'] };
  await followLink(page, await linkTo({ task: 'Find order A-1.', tools, lesson, expect: { maxSteps: 3 } }));
  await expect(region(page, 'Lesson')).toContainText(lesson.story);
  await button(page, 'Edit get_order').click();
  await button(page, /get_order: 2 suggestions/).click();
  await expect(finding(page, 'No word on when not to use it')).toBeVisible();
  await expect(finding(page, 'Its error gives no cause')).toBeHidden();
});
