import { expect, it } from 'vitest';
import { healthyRun, jsonl, loopingRun } from '../../audit/importers/testing/logs';
import { eventually, open } from '../testing/browser';

const auditIn = (tab) => tab.useAudit.getState();
const stoppers = (tab) => auditIn(tab).stops.map((stop) => stop?.guard);

async function readLog(tab, log) {
  await tab.startAudit();
  await tab.addLogs([new File([log], 'night.jsonl')], true);
  return tab;
}

/** The log is given again, since Node cannot store a File. A browser test reloads with its logs. */
async function reload(tab, log) {
  await eventually(async () => expect((await tab.loadAudit()).saved.given).toEqual(auditIn(tab).given));
  return readLog(await tab.reload(), log);
}

it('keeps the marks and the limits over a reload', async () => {
  const log = jsonl(healthyRun({ id: 'fine' }), loopingRun({ id: 'stuck' }));
  let tab = await readLog(await open(), log);
  tab.setLimits({ ...auditIn(tab).limits, 'max-steps': { on: true, options: { limit: 1 } } });
  tab.setMark(1, 'bad');
  tab = await reload(tab, log);
  expect(auditIn(tab).marks).toEqual([undefined, 'bad']);
  expect(stoppers(tab)).toEqual(['max-steps', 'max-steps']);
});

it('removes one log, brings it back, and suggests a budget from the runs that have a price', async () => {
  const tab = await readLog(await open(), jsonl(healthyRun({ id: 'priced', model: 'gpt-4o' })));
  await tab.addLogs([new File([jsonl(healthyRun({ id: 'unpriced' }))], 'day.jsonl')], true);
  const ids = () => auditIn(tab).runs.map(({ id }) => id);
  await tab.removeLogs(auditIn(tab).logs[1]);
  expect(ids()).toEqual(['priced']);
  tab.useNotice.getState().notice.action.run();
  await eventually(() => expect(ids()).toEqual(['priced', 'unpriced']));
  tab.markRestGood();
  await tab.suggest();
  expect(auditIn(tab).limits.budget.on).toBe(true);
  expect(tab.useNotice.getState().notice.message).toContain('leaves out 1 good run with no known price: unpriced.');
});

it('marks the runs that are not stopped in one go, and keeps the price that was chosen', async () => {
  const log = jsonl(healthyRun({ id: 'one' }), healthyRun({ id: 'two' }), loopingRun());
  let tab = await readLog(await open(), log);
  const arePriced = () => auditIn(tab).runs.map(({ costUsd }) => costUsd > 0);
  expect(arePriced()).toEqual([false, false, false]);
  tab.markRestGood();
  await tab.setPricedAs('gpt-4o');
  tab = await reload(tab, log);
  expect(auditIn(tab).marks).toEqual(['good', 'good', undefined]);
  expect(arePriced()).toEqual([true, true, true]);
});
