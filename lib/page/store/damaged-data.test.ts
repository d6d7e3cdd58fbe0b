import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createProfile, eventually, open, openStopped } from '../testing/browser';

const FIRST_DATABASE = JSON.parse(readFileSync('lib/scenario/fixtures/v1/database.json', 'utf8'));

const firstRecord = (store) => structuredClone(FIRST_DATABASE.stores[store].records[0]);

/** Reloads a tab with one finished run, once `damage` has been at its database. */
async function reloadDamaged(damage) {
  const tab = await openStopped();
  await damage(await tab.database(), tab.run.summary.id);
  return tab.reload();
}

async function exportAndDelete(tab, store) {
  const [damaged] = await tab.listDamaged([store]);
  const text = JSON.stringify(await damaged.read());
  await damaged.remove();
  expect(await tab.listDamaged([store])).toEqual([]);
  return text;
}

it('reports a damaged draft, which can be exported and deleted', async () => {
  const tab = await reloadDamaged(async (db) => {
    const [draft] = await db.getAll('drafts');
    await db.put('drafts', { ...draft, input: { task: 'My own work', tools: 7, name: {} } });
  });
  await tab.says('A scenario saved in this browser is damaged');
  expect(tab.draft.input).toEqual(tab.catalog().opening.input);
  expect(await exportAndDelete(tab, 'drafts')).toContain('My own work');
});

it('reports a run whose record is damaged, which can be exported and deleted', async () => {
  const tab = await reloadDamaged(async (db, id) => db.put('runs', { ...(await db.get('runs', id)), steps: 'five' }));
  await tab.says('A run saved in this browser is damaged');
  expect(await exportAndDelete(tab, 'runs')).toContain('run-ended');
});

async function damageAnEvent(db, id) {
  const [first, ...rest] = await db.get('events', [id, 0]);
  await db.put('events', [{ ...first, step: 'one' }, ...rest], [id, 0]);
}

it.each([
  ['a damaged event', damageAnEvent],
  ['a gap', (db, id) => db.put('events', [], [id, 900])],
])('reports a run whose log has %s, which is still listed and can be exported', async (_what, damage) => {
  const tab = await reloadDamaged(damage);
  await tab.says('A run saved in this browser is damaged');
  const [{ id }] = await tab.listRuns();
  expect(tab.draft.runId).toBe(id);
  expect(await (await tab.engine().exportStoredRun(id)).text()).toContain('run-ended');
});

it('reports damaged results of an experiment', async () => {
  const tab = await open();
  const db = await tab.database();
  const { key, value: trials } = firstRecord('trials');
  trials[0].reasons = 7;
  await db.put('experiments', firstRecord('experiments').value);
  await db.put('trials', trials, key);
  tab.showExperiment(key[0]);
  tab.followDraft();
  await tab.says('That experiment is damaged');
});

it('keeps a damaged attempt at a lesson when the lesson starts afresh', async () => {
  const profile = createProfile();
  const db = await (await profile.open()).database();
  await db.put('attempts', { ...firstRecord('attempts').value, typed: 7 });
  const tab = await profile.open('?screen=lessons&lesson=missing-order');
  await tab.says('Your earlier go at this lesson in this browser is damaged');
  await eventually(async () => expect(await tab.listAttempts()).toHaveLength(1));
  expect(await exportAndDelete(tab, 'attempts')).toContain('"solved":true');
});
