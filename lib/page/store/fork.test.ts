import { expect, it } from 'vitest';
import { eventually, open, openStopped, serve, startReal } from '../testing/browser';
import { lookUp, modelAt } from '../testing/scenarios';

const forkRow = (tab) => JSON.stringify(tab.run.rows.find(({ kind }) => kind === 'fork'));

it('keeps a fork with another result over a reload and in a link, and compares it', async () => {
  let tab = await openStopped();
  const original = tab.run.summary.id;
  tab.prepareFork(3);
  const [{ tool, ...result }] = (await tab.engine().previewFork(original, 3, tab.draft.input)).results;
  expect([tool, result.step]).toEqual(['get_order', 2]);
  tab.replaceResult({ ...result, text: 'No such order. Tell the user.' }, false);
  tab.edit(['system'], 'Be brief.');
  tab = await tab.reload();
  await tab.ends('Stopped at step 5');
  tab.startFork();
  await tab.ends('Answered at step 3');
  await eventually(() => expect(tab.draft.fork).toBeUndefined());

  tab = await tab.reload();
  await tab.ends('Answered at step 3');
  const { id } = tab.run.summary;
  const { calledAt } = tab.run.rows.find(({ kind, step }) => kind === 'turn' && step === 2);
  expect(JSON.stringify(await tab.engine().seen(id, calledAt))).toContain('night-shift');
  const reader = await open(await tab.linkToRun());
  await reader.ends('Answered at step 3');
  expect(forkRow(reader)).toMatch('Be brief.');
  expect(forkRow(reader)).toMatch('No such order');

  const { left, right } = await tab.engine().compareRuns(original, id);
  expect(`${left.headline} ${right.headline}`).toMatch(/Stopped at step 5.*Answered at step 3/);
});

it('applies a limit that is moved to the fork, before and after it is made', async () => {
  const tab = await openStopped();
  const original = tab.run.summary.id;
  tab.prepareFork(2);
  tab.edit(['guards', 'max-steps', 'limit'], 3);
  tab.startFork();
  await tab.ends('Stopped at step 3');
  tab.edit(['guards', 'max-steps', 'limit'], 2);
  await tab.ends('Stopped at step 2');
  expect(forkRow(tab)).toMatch(/max-steps.limit.*15.*2/);
  const runs = await tab.listRuns();
  expect(runs[0]).toMatchObject({ steps: 2, parent: original });
  expect(runs.at(-1)).toMatchObject({ id: original, steps: 5 });
});

it('applies the limits that were held back for a fork when it is cancelled', async () => {
  const tab = await openStopped();
  tab.prepareFork(2);
  tab.edit(['guards', 'max-steps', 'limit'], 3);
  tab.cancelFork();
  await tab.ends('Stopped at step 3');
  expect(forkRow(tab)).toBeUndefined();
});

it("forks somebody else's real run once it is confirmed, and repeats no call", async () => {
  const server = await serve((_request, index) =>
    index < 2 ? { calls: [{ name: 'get_order', arguments: { id: `A-${index}` } }] } : { text: 'Held at customs.' },
  );
  const guards = { 'max-steps': { limit: 2 } };
  const author = await startReal({ task: 'Check A-0 and A-1.', tools: [lookUp], model: modelAt(server), guards });
  await author.ends('Stopped at step 2');

  const reader = await open(await author.linkToRun());
  await reader.ends('Stopped at step 2');
  expect(reader.run.status).toBe('read-only');
  reader.edit(['guards', 'max-steps', 'limit'], 5);
  await eventually(() => expect(reader.run.judgement?.forkAt).toBe(3));
  reader.prepareFork(3);
  reader.startFork();
  expect(reader.dialog.is).toBe('confirm-live');
  reader.confirm();
  await reader.ends('Answered at step 3');
  expect(server.requests).toHaveLength(3);
  expect(await reader.spendSince(0)).toHaveLength(1);
  expect((await reader.events()).filter(({ type }) => type === 'model-replied')).toHaveLength(3);
});
