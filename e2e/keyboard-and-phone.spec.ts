import { twoRefunds } from '../lib/page/testing/scenarios';
import {
  button,
  expect,
  expectAccessible,
  field,
  open,
  openLesson,
  region,
  runAtOnce,
  switchTo,
  test,
  timeline,
  verdict,
} from './support';

const MOST_TABS = 80;
const link = (page, name) => page.getByRole('link', { name, exact: true });

const expectFocusKept = (page) =>
  expect.poll(() => page.evaluate(() => document.activeElement !== document.body)).toBe(true);

/** Reaches a control with Tab alone, and presses it. */
async function press(page, control) {
  await expect(control).toBeEnabled();
  const isReached = () => control.evaluate((element) => element === document.activeElement);
  for (let tabs = 0; tabs < MOST_TABS && !(await isReached()); tabs++) await page.keyboard.press('Tab');
  await expect(control).toBeFocused();
  await page.keyboard.press('Enter');
}

/** Focus is somewhere, no pane scrolls sideways, and axe finds nothing. */
async function expectUsable(page) {
  await expectFocusKept(page);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll('html, main, main > *, section, .run-column')]
      .filter((pane) => pane.matches('html') || getComputedStyle(pane).overflowX === 'auto')
      .filter((pane) => pane.scrollWidth > pane.clientWidth)
      .map((pane) => pane.ariaLabel ?? pane.tagName),
  );
  expect(tooWide).toEqual([]);
  await expectAccessible(page);
}

test.describe('by keyboard alone, 390 px wide', () => {
  test.use({ viewport: { width: 390, height: 800 } });

  test('the Playground: focus comes to a card that waits, and outlasts it', async ({ sharedPage: page }) => {
    await switchTo(page, twoRefunds);
    await press(page, button(page, 'Run'));
    const waiting = region(page, 'Waiting for you');
    await expect(waiting).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(button(page, 'Approve')).toHaveCount(2);
    await expectUsable(page);
    await page.keyboard.press('Tab');
    await expect(button(page, 'Approve').first()).toBeFocused();
    await expect(button(page, 'Approve').first()).toBeEnabled();
    await page.keyboard.press('Enter');
    await expect(waiting).toBeFocused();
    await press(page, button(page, 'Deny'));
    await expect(verdict(page)).toContainText('at step');
    await expectFocusKept(page);
    await press(page, button(page, 'Share'));
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(button(page, 'Share')).toBeFocused();
    await press(page, button(page, 'Reset'));
    await expect(timeline(page)).toBeHidden();
    await expectFocusKept(page);
  });

  test('the lessons and the presenter, Tune and Audit', async ({ page }) => {
    test.slow();
    await open(page);
    await press(page, link(page, 'Lessons'));
    await expect(page.getByText('0 of 17 solved')).toBeVisible();
    await expectUsable(page);
    await press(page, link(page, 'The order that does not exist'));
    await expect(button(page, 'See what happens')).toBeVisible();
    await expectUsable(page);
    await field(page, 'Cancel the order').press('Space');
    await press(page, button(page, 'See what happens'));
    await press(page, button(page, 'Pause'));
    await expect(button(page, 'Continue')).toBeFocused();
    await press(page, button(page, 'Show Lesson'));
    await press(page, button(page, 'Present'));
    await expect(region(page, 'Steps')).toBeFocused();
    await page.keyboard.press('Space');
    await expect(region(page, 'Steps')).toContainText('get_order');
    await expectUsable(page);
    await page.keyboard.press('Escape');
    await expect(button(page, 'Present')).toBeVisible();
    await expectFocusKept(page);

    await press(page, link(page, 'Tune'));
    await expect(button(page, /can give up/)).toBeVisible();
    await expectUsable(page);
    await press(page, button(page, /can give up/));
    await expect(region(page, 'Variants')).toBeVisible();
    await expectUsable(page);
    await press(page, button(page, 'Run the experiment'));
    await expect(region(page, 'Answer')).toContainText(/beats.*a run cost \d+% less/);
    await expectUsable(page);
    await press(page, button(page, '0 of 10'));
    await expect(button(page, 'Back to the results')).toBeFocused();

    await press(page, link(page, 'Audit'));
    await expect(button(page, 'Try a sample log')).toBeVisible();
    await expectUsable(page);
    await press(page, button(page, 'Try a sample log'));
    await expect(region(page, 'Costliest results')).toBeVisible();
    await expectUsable(page);
    await press(page, button(page, 'Try limits on these runs'));
    await expect(region(page, 'Outcome')).toContainText('of 24 runs');
    await expectUsable(page);
    await press(page, page.getByRole('row').nth(1).getByRole('button').first());
    await expect(region(page, 'Findings')).toBeVisible();
    await expectUsable(page);
  });
});

test.describe('1440 px wide', () => {
  test.use({ viewport: { width: 1440, height: 900 } });
  const topOf = async (element) => (await element.boundingBox()).y;

  test('the steps stay in place when the verdict comes', async ({ sharedPage: page }) => {
    await switchTo(page);
    await expect(field(page, 'Budget limit')).toHaveValue('0.50');
    await button(page, 'Run').click();
    const first = button(timeline(page), 'Step 1: details');
    await expect(verdict(page)).toContainText('Running');
    const before = await topOf(first);
    await expect(verdict(page)).toContainText('With the guards off', { timeout: 10_000 });
    expect(Math.abs((await topOf(first)) - before)).toBeLessThan(8);
  });

  test("a lesson's toolbar is one line, and its mark hides none of the last step", async ({ sharedPage: page }) => {
    await openLesson(page, 'missing-order');
    await runAtOnce(page);
    await expect(region(page, 'Result')).toContainText('Not solved yet');
    expect(await topOf(button(page, 'Log'))).toBe(await topOf(button(page, 'Run')));
    await expect(timeline(page).getByRole('listitem').last()).toBeInViewport({ ratio: 1 });
  });
});
