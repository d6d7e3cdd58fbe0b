import { expect, it } from 'vitest';
import { serveMcp } from '../../tools/mcp/testing/serve';
import { SILENT_REFUND, toolAt } from '../../tools/mcp/testing/server';
import { eventually, open } from '../testing/browser';

const refunding = (server, more) => ({ task: 'Refund order A-1.', tools: [toolAt(server, 'refund', more)] });
const outcomesIn = async (tab) =>
  (await tab.events()).flatMap(({ type, outcome }) => (type === 'call-finished' ? outcome : []));

it('contacts no server from a link until it is confirmed, and lets no link skip approval', async () => {
  const server = await serveMcp();
  let tab = await open({ ...refunding(server, { sideEffect: 'read-only' }), guards: { approval: false } });
  tab = await tab.reload();
  tab.advance();
  expect(tab.dialog.is).toBe('confirm-live');
  tab.confirm();
  expect(await tab.waits()).toMatchObject([{ kind: 'approval' }]);
  expect(server.requests).toEqual([]);
});

it('leaves the outcome of a call that a reload cut off unknown, and never repeats it', async () => {
  const server = await serveMcp({ tools: SILENT_REFUND });
  let tab = await open(refunding(server));
  tab.advance();
  tab.confirm();
  const [wait] = await tab.waits();
  void tab.reply(wait, { approved: true });
  await eventually(() => expect(server.calls).toHaveLength(1));
  tab = await tab.reload();
  await eventually(async () => expect(await outcomesIn(tab)).toEqual(['unknown']));

  const other = await open(await tab.linkToRun());
  await eventually(async () => expect(await outcomesIn(other)).toEqual(['unknown']));
  expect(other.run.status).toBe('read-only');

  tab.runAtOnce();
  await eventually(() => expect(tab.run.summary.activity).toMatch(/waiting|ended/));
  expect(server.calls).toHaveLength(1);
});
