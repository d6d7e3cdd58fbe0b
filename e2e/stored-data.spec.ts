import { readFileSync } from 'node:fs';
import {
  button,
  chooseFromMenu,
  closeDialog,
  downloadedText,
  expect,
  expectAccessible,
  field,
  open,
  region,
  runAtOnce,
  test,
  verdict,
} from './support';
import { dumpDatabase, loadDatabase, valuesIn } from './support/database';

const TASK = 'Find out why order A-1042 is late, please.';

const firstDatabase = () => JSON.parse(readFileSync('lib/scenario/fixtures/v1/database.json', 'utf8'));

/** Opens the page on the database of one edit and one run, once `damage` has been at it. */
async function openDamaged(page, damage) {
  await open(page);
  await field(page, 'Task').fill(TASK);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  const dump = await dumpDatabase(page);
  damage(dump);
  await loadDatabase(page, dump);
  await page.goto('./');
}

async function exportAndDelete(page, name) {
  const text = await downloadedText(page, button(page, new RegExp(`^Export ${name}`)));
  await button(page, new RegExp(`^Delete ${name}`)).click();
  await button(page, 'Delete for good').click();
  await expect(button(page, new RegExp(`^Export ${name}`))).toBeHidden();
  return text;
}

test('a damaged draft is reported, and can be exported and deleted', async ({ page }) => {
  await openDamaged(page, (dump) => Object.assign(valuesIn(dump, 'drafts')[0].input, { tools: 7, name: {} }));
  await expect(page.getByText('A scenario saved in this browser is damaged')).toBeVisible();
  await expect(button(page, 'Run')).toBeVisible();
  await button(page, 'Show').click();
  await expect(button(page, 'Export A damaged scenario')).toBeVisible();
  await expectAccessible(page);
  expect(await exportAndDelete(page, 'A damaged scenario')).toContain(TASK);
});

for (const [part, damage, name] of [
  ['an event', (dump) => Object.assign(valuesIn(dump, 'events').flat()[3], { message: 7 }), 'The order'],
  [
    'a gap',
    (dump) => dump.stores.events.records.push({ key: [valuesIn(dump, 'runs')[0].id, 900], value: [] }),
    'The order',
  ],
  ['its record', (dump) => Object.assign(valuesIn(dump, 'runs')[0], { steps: 'five' }), 'A damaged run'],
]) {
  test(`a run damaged in ${part} is reported, and can be exported and deleted`, async ({ page }) => {
    await openDamaged(page, damage);
    await expect(page.getByText('A run saved in this browser is damaged')).toBeVisible();
    await expect(field(page, 'Task')).toHaveValue(TASK);
    await chooseFromMenu(page, /Your scenarios and runs/);
    await button(page, 'Runs').click();
    expect(await exportAndDelete(page, name)).toContain('run-ended');
  });
}

test('rubbish in every store stops no screen', async ({ page }) => {
  await openDamaged(page, ({ stores }) => {
    const keysOf = { audit: ['current'], settings: ['alert-day'] };
    for (const [name, { records }] of Object.entries(stores)) {
      for (const key of keysOf[name] ?? ['junk'])
        records.push({ key, value: { id: key, at: Date.now(), usd: {}, input: null, attempt: 1 } });
    }
  });
  await expect(verdict(page)).toContainText('Stopped at step 5');
  for (const [name, words] of [
    ['Lessons', '0 of 16 solved'],
    ['Tune', 'can give up'],
    ['Audit', 'Nothing is uploaded'],
  ]) {
    await page.getByRole('link', { name, exact: true }).click();
    await expect(page.getByRole('main')).toContainText(words);
  }
});

test('damaged results of an experiment are reported', async ({ page }) => {
  const dump = firstDatabase();
  valuesIn(dump, 'trials')[0][0].reasons = 7;
  valuesIn(dump, 'drafts').find(({ experimentId }) => experimentId).savedAt *= 2;
  await loadDatabase(page, dump);
  await page.goto('./?screen=tune');
  await expect(page.getByText('That experiment is damaged')).toBeVisible();
});

test('a damaged go at a lesson is kept when the lesson starts afresh', async ({ page }) => {
  const dump = firstDatabase();
  valuesIn(dump, 'attempts')[0].typed = 7;
  await loadDatabase(page, dump);
  await page.goto('./?screen=lessons&lesson=missing-order');
  await expect(page.getByText('Your earlier go at this lesson in this browser is damaged')).toBeVisible();
  await page.getByRole('link', { name: 'Playground' }).click();
  await chooseFromMenu(page, /Your scenarios and runs/);
  expect(await exportAndDelete(page, 'A damaged lesson')).toContain('"solved": true');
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
  await expect(button(page, 'Mark stuck bad')).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByText(/^1 of \d+ solved/)).toBeVisible();
  await page.goto('./?screen=lessons&lesson=missing-order');
  await expect(region(page, 'Result')).toContainText('See before and after');
});
