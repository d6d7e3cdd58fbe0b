import { lookUp } from '../lib/page/testing/scenarios';
import { button, expect, expectAccessible, field, runAtOnce, switchTo, test, timeline, verdict } from './support';

test('an answer takes a reply, and the conversation is saved as a case', async ({ sharedPage: page }) => {
  await switchTo(page, { task: 'Look up order A-1.', tools: [lookUp] });
  await runAtOnce(page);
  const reply = field(page, 'Your reply');
  await reply.fill('Now look up order B-2.');
  await reply.press('Enter');
  await expect(verdict(page)).toContainText('Answered at step 4');
  await expect(timeline(page)).toContainText('Now look up order B-2.');
  await expect(reply).toHaveValue('');
  await expect(reply).toBeFocused();
  await expectAccessible(page);

  await button(page, 'Save as a case').dblclick();
  await button(page, 'Show it').click();
  await expect(page.getByRole('group', { name: /^Case \d/ })).toHaveCount(1);
  await button(page, 'Expectations and tags of case 1').click();
  await expect(field(page, 'Replies 1')).toHaveValue('Now look up order B-2.');
  await page.keyboard.press('Escape');
});
