import { endless, lookUp } from '../lib/page/testing/scenarios';
import { runScenario } from '../lib/run/testing/run-scenario';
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
  sharedLink,
  test,
  timeline,
  verdict,
} from './support';
import { dumpDatabase, valuesIn } from './support/database';

test('one click on Run ends in a verdict, and a better error lets the same mock finish', async ({ page }) => {
  await open(page);
  await button(page, 'Run').click();
  await expect(verdict(page)).toContainText('Stopped at step 5: the agent kept repeating', { timeout: 15_000 });
  await expect(verdict(page)).toContainText('With the guards off it was still going at step 200');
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
});

test('dragging a limit judges the run again', async ({ page }) => {
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await field(page, 'Repeat slider').press('ArrowRight');
  await expect(verdict(page)).toContainText('Stopped at step 6');
  await field(page, 'Max steps limit').fill('2');
  await expect(verdict(page)).toContainText('Stopped at step 2: the agent used all its steps');
  await field(page, 'Budget limit').fill('0.0001');
  await expect(verdict(page)).toContainText('Stopped before step 1: the next call might have passed the budget');
  await field(page, 'Budget limit').fill('lots');
  await expect(region(page, 'Guardrails')).toContainText('Must be a number');
});

test('a run that a drag made again is the one that a reload opens, and the first is kept', async ({ page }) => {
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await field(page, 'Repeat slider').press('ArrowRight');
  await expect(verdict(page)).toContainText('Stopped at step 6');
  await field(page, 'Repeat slider').press('ArrowRight');
  await expect(verdict(page)).toContainText('Stopped at step 7');
  const storedSteps = async () => valuesIn(await dumpDatabase(page), 'runs').map(({ steps }) => steps);
  await expect.poll(async () => (await storedSteps()).sort()).toEqual([5, 7]);
  await page.reload();
  await expect(verdict(page)).toContainText('Stopped at step 7');
});

test('the timeline follows a fast run until the reader scrolls up', async ({ page }) => {
  await open(page, endless);
  await runAtOnce(page);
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
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect(button(timeline(page), 'Step 1: details')).toBeVisible();
});

test('a task of four steps is stopped by a limit of 3 and answered under 4', async ({ page }) => {
  const polled = {
    ...lookUp,
    responses: [{ sequence: [{ result: 'pending' }, { result: 'pending' }, { result: 'shipped' }] }],
  };
  await open(page, { task: 'Check order A-17.', tools: [polled], guards: { 'max-steps': { limit: 3 } } });
  await runAtOnce(page);
  await expect(timeline(page)).toContainText('Max steps · stopped. The agent took 3 steps, the limit is 3');
  await field(page, 'Max steps limit').fill('4');
  await expect(verdict(page)).toContainText('Answered at step 4.');
  await expect(timeline(page)).not.toContainText('Max steps');
  await expect(region(page, 'Cost').getByText('answered')).toHaveClass(/green/);
});

test('a run can be stepped, paused, continued, stopped and reset', async ({ page }) => {
  await open(page, endless);
  await button(page, 'Step').click();
  await expect(verdict(page)).toContainText('Paused after step 1.');
  await button(page, 'Step').click();
  await expect(verdict(page)).toContainText('Paused after step 2.');
  await page.reload();
  await expect(verdict(page)).toContainText('Paused after step 2.');
  await field(page, 'Speed').selectOption('Instant');
  await button(page, 'Continue').click();
  await button(page, 'Pause').click();
  await expect(verdict(page)).toContainText(/Paused after step [\d,]{2,}/);
  await button(page, 'Continue').click();
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled at step');
  expect(await timeline(page).getByRole('listitem').count()).toBeLessThan(40);
  await button(page, 'Reset').click();
  await expect(region(page, 'Cost')).toContainText('0 in, 0 out');
});

test('without guards the mock is still going at step 200', async ({ page }) => {
  await open(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('still going');
  const promised = /step 200, at (\$[\d.]*\d)/.exec(await verdict(page).innerText())[1];
  await button(page, 'Run without guards').click();
  await expect(verdict(page)).toContainText(`Still going at step 200, at ${promised}.`);
  await button(page, 'Run with your guards').click();
  await expect(verdict(page)).toContainText('Stopped at step 5');
});

test('a step opens to what the model saw, and the log has every event', async ({ page }) => {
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
  await expect(page.getByRole('dialog')).toContainText('"stoppedBy": "repeat"');
});

test('a flaky scenario gives one run: again, elsewhere, and outside the browser', async ({ page, otherProfile }) => {
  const flaky = {
    ...lookUp,
    responses: [{ chance: 0.6, error: { message: 'Busy.', recoverable: true } }, ...lookUp.responses],
  };
  const scenario = { task: 'Check orders A-1, A-2, A-3, A-4 and A-5.', seed: 3, tools: [flaky] };
  const eventsOn = async (somePage) => {
    await runAtOnce(somePage);
    await expect(verdict(somePage).getByRole('heading')).toBeVisible();
    return exportedEvents(somePage);
  };
  await open(page, scenario);
  const first = await eventsOn(page);
  expect(first.some(({ outcome }) => outcome === 'error')).toBe(true);
  await button(page, 'Reset').click();
  await expect(timeline(page)).toBeHidden();
  expect(await eventsOn(page)).toEqual(first);
  await otherProfile.goto(await sharedLink(page));
  expect(await eventsOn(otherProfile)).toEqual(first);
  expect(JSON.parse(JSON.stringify((await runScenario(scenario)).log))).toEqual(first);

  await button(page, 'Pick a new seed').click();
  await button(page, 'Reset').click();
  await expect(timeline(page)).toBeHidden();
  expect(await eventsOn(page)).not.toEqual(first);
});

test("the mock's rules can be read and changed", async ({ page }) => {
  await open(page);
  await button(page, /Change the model/).click();
  await button(page, /The rules behind stubborn/).click();
  await button(page, 'Add a rule at the top').click();
  await field(page, 'rule 1, words').fill('Point taken.');
  await expectAccessible(page);
  await closeDialog(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText(/Answered at step 4.*Point taken\./);
});

test('an unfinished rule leads to its form, where an exact call is given its tool', async ({ page }) => {
  await open(page);
  await button(page, /Change the model/).click();
  await button(page, /The rules behind stubborn/).click();
  await button(page, 'Add a rule at the top').click();
  await button(page, 'Remove rule 1, condition 1').click();
  await field(page, 'rule 1, move').selectOption('call');
  await closeDialog(page);
  await button(page, 'Fix the model').click();
  await button(page, /^Rule 1:/).click();
  await field(page, 'Tool').selectOption('draft_report');
  await closeDialog(page);
  await runAtOnce(page);
  await expect(timeline(page)).toContainText('draft_report(');
});

test('a stopped run leads to a choice of real models, and a scenario can be renamed', async ({ page }) => {
  await open(page);
  await runAtOnce(page);
  await button(page, 'Try a real model').click();
  await button(page, 'Anthropic').click();
  await expect(field(page, 'API key')).toBeVisible();
  await closeDialog(page);
  await chooseFromMenu(page, 'Rename…');
  await field(page, 'Name').fill('Night shift');
  await closeDialog(page);
  await expect(button(page, 'Scenario: Night shift')).toBeVisible();
});

test('the empty search is stopped for making no progress', async ({ page }) => {
  await open(page);
  await chooseFromMenu(page, /search that finds nothing/);
  await expect(field(page, 'Task')).toHaveValue(/handbook/);
  await runAtOnce(page);
  await expect(timeline(page)).toContainText('No progress · stopped');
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
