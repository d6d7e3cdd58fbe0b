import { endless } from '../lib/page/testing/scenarios';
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

test('one click on Run ends in a verdict, and a better error lets the same mock finish', async ({ page }) => {
  await open(page);
  await expect(page.getByRole('heading', { name: /Reins shows why AI agents run away/ })).toBeVisible();
  await expect(page.getByRole('switch')).toHaveCount(3);
  await button(page, /New to agents/).click();
  await button(page, 'Next').click();
  await expect(page.getByRole('dialog')).toContainText('get_order({"id":"A-17"})');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await button(page, 'Run').click();
  await expect(verdict(page)).toContainText('Stopped at step 5: the agent kept repeating', { timeout: 15_000 });
  await expect(verdict(page)).toContainText(/The Repeat guard stopped it after \$0\.00\d\d/);
  await expect(verdict(page)).toContainText(/still going at step 200.*Projection.*about \$[\d,]+/);
  await expect(timeline(page)).toContainText('Repeat · nudged');
  await expect(region(page, 'Cost')).toContainText(/\$0\.00\d\d.*task not done/);
  await expectAccessible(page);

  await button(page, "Fix the tool's error message").click();
  await expect(field(page, 'Error message of response 2')).toBeFocused();
  await expectAccessible(page);
  await field(page, 'Error message of response 2').fill('There is no order with this id.');
  await closeDialog(page);
  await button(page, 'Run again').click();
  await expect(verdict(page)).toContainText(/Answered at step 2.*There is no order with this id/s);
  // An honest account of a failure is no success.
  await expect(region(page, 'Cost').getByText('answered')).not.toHaveClass(/green/);

  await button(page, 'Try a real model').click();
  await button(page, 'Anthropic').click();
  await expect(field(page, 'API key')).toBeVisible();
  await closeDialog(page);
  await chooseFromMenu(page, 'Rename…');
  await field(page, 'Name').fill('Night shift');
  await closeDialog(page);
  await expect(button(page, 'Scenario: Night shift')).toBeVisible();
  await chooseFromMenu(page, /search that finds nothing/);
  await expect(field(page, 'Task')).toHaveValue(/handbook/);
});

test('a finished run is looked into, judged under other limits, and run without guards', async ({ page }) => {
  await open(page);
  await runAtOnce(page);
  await button(page, 'Step 4: details').click();
  await button(page, 'What the model saw').click();
  const seen = page.getByRole('dialog');
  await expect(seen).toContainText('night-shift order desk');
  await expect(seen).toContainText('[Guardrail]');
  await expect(seen).toContainText(/resent history [1-9]/);
  await expect(seen.getByText('Result of get_order')).toHaveCount(3);
  await expectAccessible(page);
  await closeDialog(page);
  await button(page, 'Log').click();
  await button(page, /run-ended/).click();
  await expect(seen).toContainText('"stoppedBy": "repeat"');
  await closeDialog(page);

  await field(page, 'Repeat slider').press('ArrowRight');
  await expect(verdict(page)).toContainText('Stopped at step 6');
  const promised = /step 200, at (\$[\d.]*\d)/.exec(await verdict(page).innerText())[1];
  await button(page, 'Run without guards').click();
  await expect(verdict(page)).toContainText(`Still going at step 200, at ${promised}.`);
  await field(page, 'Budget limit').fill('lots');
  await expect(region(page, 'Guardrails')).toContainText('Must be a number');
});

test('the toolbar drives a run, and the timeline follows it until the reader scrolls up', async ({ page }) => {
  await open(page, { ...endless, seed: 3 });
  await button(page, 'Pick a new seed').click();
  await expect(page.locator('[data-seed] input')).not.toHaveValue('3');
  await button(page, 'Step').click();
  await expect(verdict(page)).toContainText('Paused after step 1.');
  await field(page, 'Speed').selectOption('Instant');
  await button(page, 'Continue').click();
  const shownSteps = () =>
    timeline(page)
      .getByRole('button')
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  await expect.poll(async () => (await shownSteps()).join()).toMatch(/Step \d{4}/);
  await timeline(page).hover();
  // A turn of the wheel that falls in the same frame as new rows only ends the following.
  await expect(async () => {
    await page.mouse.wheel(0, -1e7);
    await expect(button(timeline(page), 'Step 1: details')).toBeVisible({ timeout: 500 });
  }).toPass();
  await button(page, 'Pause').click();
  await expect(verdict(page)).toContainText(/Paused after step [\d,]{2,}/);
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect(button(timeline(page), 'Step 1: details')).toBeVisible();
  expect(await timeline(page).getByRole('listitem').count()).toBeLessThan(40);
  await button(page, 'Reset').click();
  await expect(region(page, 'Cost')).toContainText('0 tokens sent, 0 received');
});

test("the mock's rules can be changed, and an unfinished one leads to its form", async ({ page }) => {
  await open(page);
  await button(page, 'Show the model and all settings').click();
  await button(page, /Change the model/).click();
  await button(page, /The rules behind stubborn/).click();
  await button(page, 'Add a rule at the top').click();
  await field(page, 'rule 1, words').fill('Point taken.');
  await expectAccessible(page);
  await closeDialog(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/Answered at step 4.*Point taken\./);

  await button(page, 'Reset').click();
  await button(page, /Change the model/).click();
  await button(page, /^Rule 1:/).click();
  await button(page, 'Remove rule 1, condition 1').click();
  await field(page, 'rule 1, move').selectOption('call');
  await closeDialog(page);
  await button(page, 'Fix the model').click();
  await button(page, /^Rule 1:/).click();
  await field(page, 'Tool').selectOption('draft_report');
  await closeDialog(page);
  await button(page, 'Run').click();
  await expect(timeline(page)).toContainText('draft_report(');
});

test('a phone shows one pane at a time, and nothing overflows', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  for (const [pane, content] of [
    [/Show Set-up/, 'Tools'],
    [/Show Guards/, 'Guardrails'],
    [/Show Run/, 'Timeline'],
  ]) {
    await button(page, pane).click();
    await expect(region(page, content)).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  }
});
