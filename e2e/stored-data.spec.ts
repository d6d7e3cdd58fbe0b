import { readFileSync } from 'node:fs';
import {
  button,
  chooseFromMenu,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  region,
  runAtOnce,
  test,
  verdict,
} from './support';
import { loadDatabase, valuesIn } from './support/database';

const firstDatabase = () => JSON.parse(readFileSync('lib/scenario/fixtures/v1/database.json', 'utf8'));

test('rubbish in every store stops no screen, and can be exported and deleted', async ({ page }) => {
  const dump = firstDatabase();
  const keys = { audit: 'current', settings: 'alert-day' };
  for (const [name, store] of Object.entries(dump.stores)) {
    const key = keys[name] ?? 'junk';
    store.records = [{ key, value: { id: key, at: Date.now(), usd: {}, input: null, attempt: 1 } }];
  }
  await loadDatabase(page, dump);
  await page.goto('./');
  await expect(page.getByText('A scenario saved in this browser is damaged')).toBeVisible();
  await button(page, 'Show').click();
  await expect(button(page, 'Export A damaged lesson')).toBeVisible();
  await expectAccessible(page);
  expect(await downloadedText(page, button(page, 'Export A damaged scenario'))).toContain('junk');
  await button(page, 'Delete A damaged scenario').click();
  await button(page, 'Delete for good').click();
  await expect(button(page, 'Export A damaged scenario')).toBeHidden();
  await button(page, 'Runs').click();
  await expect(button(page, 'Export A damaged run')).toBeVisible();
  await closeDialog(page);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  for (const [name, words] of [
    ['Lessons', '0 of 17 solved'],
    ['Tune', 'can give up'],
    ['Audit', 'Nothing is uploaded'],
  ]) {
    await page.getByRole('link', { name, exact: true }).click();
    await expect(page.getByRole('main')).toContainText(words);
  }
});

test('a database of version 1 opens whole', async ({ page }) => {
  const dump = firstDatabase();
  await page.clock.setFixedTime(Math.max(...valuesIn(dump, 'drafts').map(({ savedAt }) => savedAt)) + 1);
  await loadDatabase(page, dump);
  async function openSaved(name) {
    await chooseFromMenu(page, /Your scenarios and runs/);
    await button(page.getByRole('dialog'), name).click();
  }
  await page.goto('./');
  await button(page, 'Approve').click();
  await expect(region(page, 'Side effects')).toContainText('refunds/A-11');

  await openSaved(/^A real model/);
  await expect(verdict(page)).toContainText('Hello there.');
  await expect(page.getByText(/Real spend today is \$0\.003\d*, past your alert level of \$0\.002/)).toBeVisible();
  await button(page, /Change the model/).click();
  await expect(field(page, 'API key')).toHaveValue('not-a-real-key');
  await closeDialog(page);
  await openSaved(/^Own tokenizer/);
  await expect(region(page, 'Set-up')).toContainText('Task9 tokens');

  const tuned = valuesIn(dump, 'drafts').find(({ experimentId }) => experimentId);
  await openSaved(new RegExp(`^${tuned.input.name}`));
  await page.getByRole('link', { name: 'Tune' }).click();
  await expect(region(page, 'Answer')).toContainText('6 runs');
  await page.getByRole('link', { name: 'Audit' }).click();
  await page.getByRole('button', { name: 'Runs', exact: true }).click();
  await expect(button(page, 'Mark stuck bad')).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByText(/^1 of \d+ solved/)).toBeVisible();
  await page.goto('./?screen=lessons&lesson=missing-order');
  await expect(region(page, 'Result')).toContainText('See why it works');
});
