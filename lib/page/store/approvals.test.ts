import { expect, it } from 'vitest';
import { createProfile, eventually, open } from '../testing/browser';
import { lookUp, refund, twoRefunds } from '../testing/scenarios';

const oneRefund = { ...twoRefunds, task: 'Refund order A-11.' };

const effectsIn = (tab) => tab.run.effects.map(({ input }) => JSON.parse(input).id);

it('runs the call that is approved and not the one that is denied, also after a limit moves', async () => {
  const tab = await open(twoRefunds);
  tab.runAtOnce();
  const [first, second] = await tab.waits(2);
  await tab.reply(first, { approved: true });
  await tab.waits(1);
  await tab.reply(second, { approved: false, reason: 'Already refunded by hand' });
  await tab.ends('Answered');
  expect(effectsIn(tab)).toEqual(['A-11']);
  expect(JSON.stringify(tab.run.rows)).toContain('the user denied this call. Reason: Already refunded by hand');

  tab.edit(['guards', 'max-steps', 'limit'], 1);
  await tab.ends('Stopped at step 1');
  expect(effectsIn(tab)).toEqual(['A-11']);
});

it('runs an edited call with the edit, and takes no second answer to it', async () => {
  const tab = await open(oneRefund);
  tab.runAtOnce();
  const [wait] = await tab.waits();
  const edited = await tab.engine().editArguments(tab.run.summary.id, wait, { id: 'A-12' });
  await Promise.all([tab.reply(wait, { approved: true, arguments: edited }), tab.reply(wait, { approved: false })]);
  await eventually(() => expect(effectsIn(tab)).toEqual(['A-12']));
  expect(tab.notice).toBeUndefined();
});

it('runs nothing without a yes: not after a reload, a reset or Stop', async () => {
  let tab = await open({ task: 'Look up order A-11, then refund it.', tools: [lookUp, refund] });
  tab.runAtOnce();
  await tab.waits();
  const before = await tab.events();
  tab = await tab.reload();
  await tab.waits();
  expect(await tab.events()).toEqual(before);

  await tab.reset();
  expect(tab.run.summary).toBeUndefined();
  tab.runAtOnce();
  await tab.waits();
  await tab.stop();
  await tab.ends('Cancelled');
  expect(tab.run.effects).toEqual([]);
});

it('lets a run that waits in two tabs go on in only one', async () => {
  const profile = createProfile();
  const first = await profile.open(oneRefund);
  first.runAtOnce();
  const [wait] = await first.waits();
  const second = await profile.open();
  await second.waits();
  await first.reply(wait, { approved: false });
  await first.ends('Answered');

  await second.reply(wait, { approved: true });
  await second.says('This run went on in another tab');
  await second.ends('Answered');
  expect(JSON.stringify(second.run.rows)).toContain('the user denied this call');
  expect(second.run.effects).toEqual([]);
});

it('keeps a question over a reload', async () => {
  const needsId = { error: { missingFields: ['id'], recoverable: false } };
  const tools = [{ ...lookUp, responses: [{ when: { id: 'A-17' }, result: 'shipped' }, needsId] }, 'ask_user'];
  let tab = await open({ task: 'Where is my order?', tools });
  tab.runAtOnce();
  await tab.waits();
  tab = await tab.reload();
  const [question] = await tab.waits();
  await tab.reply(question, { text: 'A-17' });
  await tab.ends('Answered');
  expect(tab.run.summary.end.answer).toMatch('shipped');
});
