import { expect, it } from 'vitest';
import { createProfile, eventually, open, openStopped, serve } from '../testing/browser';
import { modelAt, twoRefunds } from '../testing/scenarios';

const NOT_DOWNLOADED = 'Part of Reins could not be downloaded';

async function tryAgain(tab) {
  await eventually(() => expect(tab.notice.action.label).toBe('Try again'));
  tab.notice.action.run();
  await eventually(() => expect(tab.usePage.getState().restarts).toBe(1));
}

it('says so when Run finds no engine, and works at the next try', async () => {
  const profile = Object.assign(createProfile(), { unreachable: /engine\.js/ });
  const tab = await profile.open();
  await eventually(() => tab.edit(['name'], 'My own work'));
  tab.runAtOnce();
  await tab.says(NOT_DOWNLOADED);
  profile.unreachable = undefined;
  await tryAgain(tab);
  await eventually(() => expect(tab.useDraft.getState().inspection.tokens.tools).toBeGreaterThan(0));
  expect(tab.draft.input.name).toBe('My own work');
  tab.advance();
  await tab.ends('Stopped at step 5');
});

it('keeps a link for an engine that did not arrive', async () => {
  const profile = Object.assign(createProfile(), { unreachable: /engine\.js/ });
  const tab = await profile.open(twoRefunds);
  await tab.says(NOT_DOWNLOADED);
  profile.unreachable = undefined;
  await tryAgain(tab);
  await eventually(() => expect(tab.draft?.input.task).toBe(twoRefunds.task));
});

it('charges nothing for a provider that did not arrive, and keeps the key for the next try', async () => {
  const key = 'a-key-for-the-test';
  const server = await serve(() => ({ text: 'Hello.' }), { key });
  const profile = Object.assign(createProfile(), { unreachable: /providers\/real-model/ });
  const tab = await profile.open({ task: 'Say hello.', model: modelAt(server) });
  tab.setKey(server.origin, { key, remembered: false });
  tab.advance();
  tab.confirm();
  await tab.says(NOT_DOWNLOADED);
  await eventually(() => expect(tab.run.summary.activity).toBe('paused'));
  profile.unreachable = undefined;
  await tryAgain(tab);
  await eventually(() => expect(tab.run.ranInput).toBeDefined());
  expect(tab.notice).toBeUndefined();
  tab.advance();
  await tab.ends('Answered at step 1');
  expect((await tab.events()).filter(({ type }) => type === 'model-called')).toHaveLength(1);
});

it('goes on with a run from where it was after a crash', async () => {
  const tab = await open({ ...twoRefunds, task: 'Refund order A-11.' });
  tab.runAtOnce();
  await tab.waits();
  tab.crash('engine');
  await tab.says('The engine stopped unexpectedly');
  await tryAgain(tab);
  const [wait] = await tab.waits();
  await tab.reply(wait, { approved: true });
  await tab.ends('Answered');
  expect(tab.run.effects).toHaveLength(1);
});

it('says that nothing is saved when storage is full, and goes on working', async () => {
  const tab = await openStopped(Object.assign(createProfile(), { isFull: true }));
  expect(tab.useDraft.getState().unsaved).toMatch('storage is full');
  expect(tab.run.summary.unsaved).toMatch('storage is full');
});
