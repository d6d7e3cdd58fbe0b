import { lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  modelAt,
  open,
  region,
  runAtOnce,
  switchTo,
  test,
  timeline,
  verdict,
} from './support';

const search = { ...lookUp, name: 'search', description: 'Look things up.' };
const group = (page, name) => page.getByRole('group', { name, exact: true });
const answer = (page) => region(page, 'Answer');
const hasResult = ({ body }) => body.messages.some(({ role }) => role === 'tool');
const calling = (name) => ({ calls: [{ name, arguments: { id: 'A-17' } }] });
const ANSWER = { text: 'It is held at customs.' };

async function goToTune(page) {
  await page.getByRole('link', { name: 'Tune' }).click();
}

async function runConfirmed(page, start = 'Run the experiment') {
  await button(page, start).click();
  await button(page, 'Confirm and run').click();
}

test('a newcomer has a first result in two clicks, reads a run, and keeps the experiment', async ({ page }) => {
  await open(page);
  await goToTune(page);
  await button(page, /can give up/).click();
  await button(page, 'Run the experiment').click();
  await expect(answer(page)).toContainText('“can give up” beats “current”');
  await expect(answer(page)).toContainText('simulation');
  await expectAccessible(page);

  await button(page, '0 of 10').click();
  await expect(page.getByRole('status')).toContainText('Failed. It should end as answered or gave-up, not stopped.');
  await button(timeline(page), 'Step 2: details').click();
  await button(page, 'What the model saw').click();
  await expect(page.getByRole('dialog')).toContainText('Result of get_order');
  await closeDialog(page);
  await button(page, 'Back to the results').click();
  await expect(button(page, '0 of 10')).toBeFocused();

  await field(page, 'Repeats').fill('3');
  await button(page, 'Run the experiment').click();
  await expect(answer(page)).toContainText('could be chance');
  await expect(answer(page)).toContainText('6 runs');
  const kept = region(page, 'Your experiments').getByRole('listitem');
  await button(kept.last(), 'Compare').click();
  await expect(region(page, 'The other experiment')).toContainText('repeats: 10 → 3');
  await button(kept.last(), 'Restore').click();
  await expect(field(page, 'Repeats')).toHaveValue('10');
  await button(kept.first(), 'Delete').click();
  await button(page, 'Delete for good').click();
  await expect(kept).toHaveCount(1);

  await button(page, 'Make it the scenario').click();
  await expect(group(page, 'Variant 2')).toBeHidden();
  await page.getByRole('link', { name: 'Playground' }).click();
  await expect(region(page, 'Tools')).toContainText('give_up');
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Gave up');
  await goToTune(page);
  await button(page, /^Cases/).click();
  await button(page, 'From the last run').click();
  await expect(field(group(page, 'Case 2'), 'The tool that must run')).toHaveValue('give_up');
});

test('an experiment built through the forms finds the better description', async ({ sharedPage: page, serve }) => {
  const server = await serve((request) => {
    const isClear = JSON.stringify(request.body.tools).includes('where an order is');
    return hasResult(request) ? ANSWER : calling(isClear ? 'get_order' : 'search');
  });
  await switchTo(page, { task: 'Where is A-17?', tools: [lookUp, search], model: modelAt(server) });
  await goToTune(page);
  await button(page, 'Add a variant').click();
  const variant = group(page, 'Variant 2');
  await field(variant, 'Name').fill('clearer');
  await field(variant, 'Change something').selectOption('Description of get_order');
  await field(variant, 'Description of get_order').fill('Tells where an order is.');
  await button(page, 'Cases').click();
  await button(page, 'Add a case').click();
  await field(group(page, 'Case 1'), 'Task').fill('=Where is my parcel A-17?');
  await field(page, 'The tool that must run').selectOption('get_order');
  await button(page, 'Paste a table').click();
  await field(page.getByRole('dialog'), 'Cases').fill(
    'Task;Tool;Tags;Holdout\nHas A-17 left?;get_order;short;\nThe secret one, A-17;get_order;;yes',
  );
  await button(page, 'Add 2 cases').click();
  await button(page, /^Variants/).click();
  await field(page, 'Repeats').fill('4');
  await field(page, 'Budget in dollars').fill('2');

  await button(page, 'Run the experiment').click();
  await expect(page.getByRole('dialog')).toContainText('Spend at most $2.00?');
  await expect(page.getByRole('dialog')).toContainText(server.origin);
  await expectAccessible(page);
  expect(server.requests).toEqual([]);
  await button(page, 'Confirm and run').click();
  await expect(answer(page)).toContainText('“clearer” beats “current”: it passed 100% of runs, against 0%.', {
    timeout: 15_000,
  });
  await expect(answer(page)).not.toContainText('simulation');
  await expect(region(page, 'What went wrong')).toContainText('8 runsPicked search in place of get_order');

  const csv = await downloadedText(page, button(page, 'Export CSV'));
  expect(csv).toContain("'=Where is my parcel");
  expect(csv).not.toContain('secret');
  await expect(region(page, 'Results')).not.toContainText('secret');
  await button(page, 'Show their results').click();
  await expect(region(page, 'Held-out cases')).toContainText('The secret one');
  expect(JSON.parse(await downloadedText(page, button(page, 'Export JSON'))).runs).toHaveLength(24);

  await button(region(page, 'Held-out cases'), '0 of 4').click();
  await expect(timeline(page)).toContainText('search(');
  expect(server.requests).toHaveLength(48);
});

test('a pasted tool that would be denied is pointed out before the run, and approved in one click', async ({
  page,
}) => {
  await open(page);
  await goToTune(page);
  await button(page, 'Use your own prompt and tools').click();
  await field(page, 'Task').fill('Look up order A-17.');
  await button(page, 'Attach a tool').click();
  await button(page, 'Paste JSON').click();
  const { name, description, parameters } = lookUp;
  await field(page, 'Tool JSON').fill(JSON.stringify({ name, description, input_schema: parameters }));
  await button(page, 'Attach these tools').click();
  await button(page, 'Cases').click();
  await button(page, 'Add a case').click();
  await field(page, 'The tool that must run').selectOption('get_order');
  await expect(page.getByText('Cases that must run get_order cannot pass')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Run the experiment').click();
  await expect(region(page, 'What went wrong')).toContainText('get_order needed approval');
  await button(page, 'Say yes to simulated tools').click();
  await button(page, 'Run the experiment').click();
  await expect(answer(page)).toContainText('passed 1 of 1 runs');
});

test('a second tab watches, and takes over at a corrected address once the first has gone', async ({
  page,
  context,
  serve,
}) => {
  const silent = await serve(() => ({ ending: 'stall' }));
  const working = await serve(() => ANSWER);
  await open(page, { task: 'Where is A-17?', model: modelAt(silent), repeats: 3, budgetUsd: 0.02 });
  await goToTune(page);
  await button(page, 'Run the experiment').click();
  await field(page, 'API key').fill('sk-for-the-test');
  await button(page, 'Confirm and run').click();
  await expect(answer(page)).toContainText(`1 run waiting for ${new URL(silent.url).host}`);

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(answer(second)).toContainText('Running in another tab…');
  await expect(button(second, 'Resume')).toBeHidden();
  await page.close();
  await expect(answer(second)).toContainText(/\$0\.00 spent, \$0\.02 held.*It was stopped with 3 runs to go/);
  await button(second, 'Resume').click();
  await expect(button(second, 'Confirm and run')).toBeDisabled();
  await button(second, 'Cancel').click();

  await button(second, /test-model/).click();
  await field(second, 'Address').fill(working.url);
  await closeDialog(second);
  await runConfirmed(second, 'Resume');
  await runConfirmed(second, 'Release $0.02 and resume');
  await expect(answer(second)).toContainText('passed 3 of 3 runs');
  await expect(answer(second)).toContainText('up to $0.02 more for unbilled calls that you released');
  expect([silent.requests.length, working.requests.length]).toEqual([1, 3]);
});
