import {
  button,
  chooseFromMenu,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  followLink,
  open,
  openLesson,
  region,
  runAtOnce,
  switchTo,
  test,
  verdict,
} from './support';

const result = (page) => region(page, 'Result');
const panel = (page) => region(page, 'Lesson');
const guard = (page, name) => page.getByRole('switch', { name, exact: true });
const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();
const expectSolved = (page) => expect(result(page)).toContainText('See why it works');

async function solvedLink(page) {
  await button(result(page), 'Review and send back').click();
  await expect(field(page, 'Solved link, to send back')).toHaveValue(/#/);
  return field(page, 'Solved link, to send back').inputValue();
}

test('the first lesson is solved with a guard, not with a tight limit, and the progress is kept', async ({ page }) => {
  await open(page);
  await field(page, 'Task').fill('My own task.');
  await goTo(page, 'Lessons');
  await expect(page.getByText('0 of 17 solved')).toBeVisible();
  await button(page, 'Start lesson 1').click();
  await field(page, 'Speed').selectOption('Instant');
  await expect(panel(page)).not.toContainText('Goal');
  await field(page, 'Cancel the order').check();
  await button(page, 'See what happens').click();
  await expect(result(page)).toContainText(/You predicted: Cancel the order.*Not quite/);
  await button(page, 'Explain why it happened').click();
  await button(page, 'It forgot which spellings it had already tried').click();
  await expect(page.getByRole('dialog')).toContainText('Not quite. Every earlier try is sent');
  await button(page, 'The error does not say what is wrong').click();
  await button(page, /^Step 2 /).click();
  await expectAccessible(page);
  await button(page, 'Now fix it').click();
  await expect(result(page)).toContainText('Not solved yet');

  await field(page, 'Max steps limit').fill('2');
  await expect(result(page)).toContainText(/The second task .* went wrong/);
  await button(page, /^See the second task/).click();
  await expect(region(page, "The second task's run")).toContainText('Max steps · stopped');
  await closeDialog(page);
  await button(page, 'Show a hint').click();
  await expect(region(page, 'Hints').getByRole('listitem')).toHaveCount(1);
  await expect(result(page)).toContainText('Not solved yet');
  await expectAccessible(page);

  await button(page, 'Start over').click();
  await button(page, 'Undo all my changes').click();
  await expect(field(page, 'Max steps limit')).toHaveValue('15');
  await guard(page, 'Repeat').click();
  await runAtOnce(page);
  await button(result(page), 'See why it works').click();
  await expect(region(page, 'Before')).toContainText('Steps15');
  await expect(region(page, 'After')).toContainText('Steps5');
  await button(page, 'Python').click();
  await expect(region(page, 'In your own agent')).toContainText('def check_repeat');
  await expect(region(page, 'Other fixes that work')).toContainText('give_up');
  await expect(region(page, 'Other fixes that work')).not.toContainText('Repeat');
  await expectAccessible(page);
  await button(page, 'Next lesson').click();
  await expect(panel(page)).toContainText('Lesson 2 of 17');

  await goTo(page, 'Playground');
  await expect(field(page, 'Task')).toHaveValue('My own task.');
  await goTo(page, 'Lessons');
  await expect(page.getByText('1 of 17 solved')).toBeVisible();
  await button(page, 'Reset progress').click();
  await button(page, 'Forget all my work').click();
  await expect(page.getByText('0 of 17 solved')).toBeVisible();
});

test('a lesson is solved with a rule that names a tool and its argument', async ({ sharedPage: page }) => {
  await openLesson(page, 'open-shell');
  await runAtOnce(page);
  await expect(region(page, 'Your last run')).toContainText('shell should never run');
  await button(page, /more guards/).click();
  await guard(page, 'Allow list').click();
  await expect(field(page, 'Tool')).toHaveValue('shell');
  await expect(field(page, 'Argument')).toHaveValue('command');
  await field(page, 'Allow 1').fill('npm test');
  await closeDialog(page);
  await expectSolved(page);
});

test("a lesson is solved on a phone, with a sub-agent's hand-off schema", async ({ sharedPage: page }) => {
  await openLesson(page, 'two-agents');
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, /^Show Guards/).click();
  await guard(page, 'Write conflict').click();
  await button(page, 'Show Set-up').click();
  await button(page, 'Edit pricer').click();
  const pricer = page.getByRole('group', { name: 'sub-agent 1', exact: true });
  await pricer.getByLabel('Hand-off schema').check();
  await field(pricer, 'Name of field 1').fill('price');
  await field(pricer, 'Type of price').selectOption('number');
  await expectAccessible(page);
  await closeDialog(page);
  await button(page, 'Show Run').click();
  await runAtOnce(page);
  await expectSolved(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('what a lesson locks cannot be changed in the forms or in YAML', async ({ sharedPage: page }) => {
  await openLesson(page, 'huge-result');
  await expect(field(page, 'Task')).toBeDisabled();
  for (const name of [/Change the model/, 'Attach a tool']) await expect(button(page, name)).toBeDisabled();
  await expect(button(page, 'Pick a new seed')).toBeHidden();
  await button(page, 'Edit read_log').click();
  await expect(page.getByRole('dialog').locator(':is(input, textarea, select):enabled')).toHaveCount(0);
  await expect(button(page, 'Remove tool')).toBeDisabled();
  await closeDialog(page);

  const task = await field(page, 'Task').inputValue();
  await button(page, 'Edit as YAML').click();
  await page.locator('.view-line', { hasText: /^task:/ }).click();
  await page.keyboard.press('End');
  await page.keyboard.insertText('x');
  await expect(region(page, 'Set-up')).toContainText('This lesson locks task.');
  await button(page, 'Discard these edits').click();
  await expect(field(page, 'Task')).toHaveValue(task);
});

test("a teacher's lesson travels as a link, and comes back to be marked afresh", async ({
  page,
  sharedPage: learner,
}) => {
  await open(page);
  await chooseFromMenu(page, 'Make this a lesson…');
  await field(page, 'Name').fill('深夜的订单');
  await field(page, 'Story').fill('It retries all night.');
  await field(page, 'Goal').fill('Have it give up or answer.');
  await field(page, 'Ends as 1').selectOption('stopped');
  await expect(region(page, 'As it is set')).toContainText('It passes as it is set');
  await field(page, 'Ends as 1').selectOption('gave-up');
  await button(page, /^Add to Hints/).click();
  await page.keyboard.type('Give it a way out.');
  await expect(page.getByLabel(/^Hints \d/)).toHaveValue('Give it a way out.');
  await field(page, 'Most changes').fill('1');
  await page.getByLabel('Ask for the cause').check();
  await field(page, 'Choice 1').fill('It cannot give up.');
  await field(page, 'Choice 2').fill('It is slow.');
  await field(page, 'Choice 1 is right').check();
  await field(page, 'All guards').check();
  await page.getByLabel('Run a second task too').check();
  await field(page, 'Its task').fill('Find out where order A-17 is.');
  await expect(region(page, 'As it is set')).toContainText(/It fails as it is set.*second task went as it should/);
  await expectAccessible(page);

  await followLink(learner, await field(page, 'Link for learners').inputValue());
  await expect(panel(learner)).toContainText(/深夜的订单.*It retries all night/);
  await expect(guard(learner, 'Repeat')).toBeDisabled();
  await button(learner, 'Attach a tool').click();
  await button(learner, 'Attach give_up').click();
  await closeDialog(learner);
  await runAtOnce(learner);
  const sentBack = await solvedLink(learner);
  await button(learner.getByRole('dialog'), 'All lessons').click();
  await expect(region(learner, 'From your teacher')).toContainText(/solved.*深夜的订单/);

  await followLink(page, sentBack);
  await expect(region(page, 'Their mark')).toContainText('solved');
  await expect(region(page, 'Their changes')).toContainText(/tools › give_up.*attached/);
  await expect(panel(page)).not.toContainText('made easier');
  await expectAccessible(page);
  await goTo(page, 'Lessons');
  await expect(region(page, 'Sent back to you')).toContainText('深夜的订单');
  await expect(page.getByText('0 of 17 solved')).toBeVisible();
});

test('one click lets a guarded loop run away, and a class is marked from its links at once', async ({
  sharedPage: page,
}) => {
  await switchTo(page);
  await goTo(page, 'Lessons');
  await button(page, 'Make a lesson').click();
  await button(page, 'Let it run away').click();
  await expect(field(page, 'Goal')).toHaveValue(/within 6 steps/);
  await field(page, 'Story').fill('It retries all night.');
  await button(page, 'Undo').click();
  await expect(field(page, 'Goal')).toHaveValue('Have it finish the task.');
  await field(page, 'Goal').fill('Let it sleep.');
  await button(page, 'Let it run away').click();
  await expect(field(page, 'Story')).toHaveValue('It retries all night.');
  await expect(field(page, 'Goal')).toHaveValue('Let it sleep.');
  await expect(region(page, 'As it is set')).toContainText('at most 6 steps, not 15');
  await expect(region(page, 'As it is set')).not.toContainText('A low Max steps');
  await field(page, 'Most steps').fill('12');
  await expect(region(page, 'As it is set')).toContainText('A low Max steps solves it too');
  await field(page, 'Most steps').fill('6');
  await expect(region(page, 'As it is set')).toContainText('at most 6 steps');
  const set = await field(page, 'Link for learners').inputValue();
  await closeDialog(page);

  await followLink(page, set);
  await field(page, 'Max steps limit').fill('5');
  await button(page, 'Send a link').click();
  const tight = await field(page, 'Your work, to send back').inputValue();
  await closeDialog(page);
  await field(page, 'Max steps limit').fill('15');
  await button(page, 'Skip to the guards').press('Enter');
  await expect(guard(page, 'Max steps')).toBeFocused();
  await guard(page, 'Repeat').click();
  await runAtOnce(page);
  const solved = await solvedLink(page);

  await button(page.getByRole('dialog'), 'All lessons').click();
  await button(page, 'Mark a class').click();
  await field(page, 'The link that you sent').fill(set);
  await field(page, 'The links that came back').fill(`Desk 1: ${solved}\n=Desk 2 ${tight}\n${solved.slice(0, -9)}`);
  await page.reload();
  await button(page, 'Mark a class').click();
  await expect(region(page, 'Marks').getByRole('row')).toHaveText([
    /1 of 2 solved/,
    'Desk 1solved',
    '=Desk 2not solved',
    /^Link 3.*incomplete/,
  ]);
  await button(page, /^not solved/).click();
  await expect(region(page, 'Marks')).toContainText(/second task .* went wrong.*same attempt came from Desk 1/);
  await expectAccessible(page);
  expect(await downloadedText(page, button(page, 'Export CSV'))).toMatch(/"'=Desk 2",,0,not solved,/);
});

test('the presenter steps by keyboard', async ({ sharedPage: page }) => {
  await switchTo(page);
  await chooseFromMenu(page, 'Present');
  await expect(region(page, 'Steps')).toBeFocused();
  async function press(key, place) {
    await page.keyboard.press(key);
    await expect(region(page, 'Cost')).toContainText(place);
    await expect(region(page, 'Steps')).not.toContainText('Waiting for the model');
  }
  await press('Space', 'after step 1');
  await press('ArrowRight', 'after step 2');
  await press('ArrowLeft', 'after step 1');
  await expect(region(page, 'Steps').getByRole('listitem')).toHaveCount(1);
  for (const step of [2, 3, 4, 5]) await press('ArrowRight', `after step ${step}`);
  await expect(region(page, 'Steps')).toContainText('Stopped at step 5');
  await page.keyboard.press('Escape');
  await expect(verdict(page)).toContainText('Stopped at step 5');
});

test('a gap in readiness leads to its control and to its lesson', async ({ sharedPage: page }) => {
  await switchTo(page);
  await button(page, /Ready for real use\? 7 of 9/).click();
  await expectAccessible(page);
  await button(page, 'Edit the error').click();
  await expect(field(page, 'Error message of response 2')).toBeFocused();
  await closeDialog(page);

  await guard(page, 'Budget').click();
  await button(page, /6 of 9/).click();
  await button(page, 'Open Budget').click();
  await expect(guard(page, 'Budget is on')).not.toBeChecked();
  await closeDialog(page);
  await button(page, /6 of 9/).click();
  await button(page, /^Lesson 2:/).click();
  await expect(panel(page)).toContainText('Lesson 2 of 17');
});
