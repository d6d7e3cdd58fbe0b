// Reloads or closes a tab at seeded moments, with a second tab on the same draft. RELOADS=200 sets how many.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { draw } from '../../core/random';
import { approveAll } from '../../run/answers';
import { runScenario } from '../../run/testing/run-scenario';
import { startMcpServer, text, toolAt } from '../../tools/mcp/testing/server';
import { createProfile, eventually, openStopped, serve } from '../testing/browser';
import { endless, modelAt, refund } from '../testing/scenarios';

const MOMENTS = Number(process.env.RELOADS ?? 15);
const ORDERS = ['A-11', 'B-22', 'C-33', 'D-44'];
const TASK = `Refund orders ${ORDERS.join(', ')}.`;
const TYPED = 'Find order A-1042, 然后告诉我 why it is late.';

const ofType = (log, wanted) => log.filter(({ type }) => type === wanted);

/** Gives the tab that takes this one's place. */
function interrupt(profile, tab, closes) {
  if (!closes) return tab.reload();
  tab.close();
  return profile.open();
}

/** Approves each call as soon as its card shows. */
function keepApproving(tab) {
  const approve = ({ summary }) => summary?.waits[0] && tab.reply(summary.waits[0], { approved: true });
  tab.useRun.subscribe((now, before) => now.summary !== before.summary && approve(now));
  approve(tab.run);
}

async function storedLog(tab) {
  const [run, ...others] = await tab.listRuns();
  expect(others).toEqual([]);
  return (await tab.loadUncheckedRun(run.id)).events;
}

/** Starts a run, cuts it off within `spanMs`, and sees it through. Gives the whole log. */
async function interruptRun({ profile, luck }, { input, speed = 'Instant', spanMs }) {
  const first = await profile.open(input);
  let second = await profile.open();
  keepApproving(first);
  first.setSpeed(speed);
  first.advance();
  if (first.dialog) first.confirm();
  await eventually(() => expect(first.run.summary).toBeDefined());
  if (luck('second') < 0.5) second = second.reload();
  await sleep(luck('when') * spanMs);
  const shown = first.run.summary.events;
  const tab = await interrupt(profile, first, luck('how') < 0.3);

  await eventually(() => expect(tab.run.ranInput).toBeDefined());
  const kept = await storedLog(tab);
  expect(kept.length).toBeGreaterThanOrEqual(shown);
  tab.setSpeed('Instant');
  keepApproving(tab);
  await eventually(() => {
    const { activity, end } = tab.run.summary;
    if (activity === 'paused') tab.advance();
    if (end?.status === 'failed') tab.offers().Resume();
    expect(end?.headline).toMatch(/Answered|Stopped/);
  });
  const log = await storedLog(tab);
  expect(log.slice(0, kept.length)).toEqual(kept);
  expect((await second).draft.input.task).toBe(input.task);
  return log;
}

/** A simulated run must come out exactly as one that nothing interrupted. */
async function simulated(moment, input, speed, spanMs) {
  const log = await interruptRun(moment, { input, speed, spanMs });
  const whole = await runScenario(input, { respond: approveAll(true) });
  const story = (events) => events.map(({ type, step, call, text }) => ({ type, step, call, text }));
  expect(story(log)).toEqual(story(whole.log));
}

/** A real model that refunds each order in turn. */
async function real(moment, tool) {
  const server = await serve(({ body }) => {
    const id = ORDERS[body.messages.filter(({ role }) => role === 'tool').length];
    return { delayMs: 10, ...(id ? { calls: [{ name: 'refund', arguments: { id } }] } : { text: 'That is all.' }) };
  });
  const guards = { 'verify-answer': false, 'no-progress': false, failure: false };
  const input = { task: TASK, model: modelAt(server), tools: [tool], guards };
  const log = await interruptRun(moment, { input, spanMs: 400 });
  expect(server.requests.length).toBeLessThanOrEqual(ofType(log, 'model-called').length);
  expect(ofType(log, 'model-replied')).toHaveLength(ORDERS.length + 1);
  expect(ofType(log, 'call-finished').map((call) => call.arguments.id)).toEqual(ORDERS);
  return log;
}

const ACTIVITIES = {
  async typing({ profile, luck }) {
    const first = await profile.open();
    const second = profile.open();
    const typed = TYPED.slice(0, 1 + luck('when') * TYPED.length);
    for (let length = 1; length <= typed.length; length++) {
      await sleep(luck('pace') * 10);
      first.edit(['task'], typed.slice(0, length));
    }
    const tabs = [await interrupt(profile, first, luck('how') < 0.3), await second];
    await eventually(() => expect(tabs.map(({ draft }) => draft.input.task)).toEqual([typed, typed]));
  },

  'a mock run'(moment) {
    const [limit, speed] = moment.luck('pace') < 0.5 ? [8, '4×'] : [300, 'Instant'];
    return simulated(moment, { ...endless, guards: { ...endless.guards, 'max-steps': { limit } } }, speed, 300);
  },

  approvals: (moment) => simulated(moment, { task: TASK, tools: [refund] }, '4×', 200),

  'a real model': (moment) => real(moment, refund),

  async 'a real tool'(moment) {
    const answer = ({ id }) => sleep(50).then(() => text(`Refunded ${id}.`));
    const server = await startMcpServer({ tools: { refund: { description: 'Refund an order.', answer } } });
    onTestFinished(() => server.close());
    const log = await real(moment, toolAt(server, 'refund'));
    const made = server.calls.map(({ id }) => id);
    expect(made).toEqual([...new Set(made)]);
    for (const { outcome, arguments: given } of ofType(log, 'call-finished')) {
      if (outcome !== 'unknown') expect([outcome, made.includes(given.id)]).toEqual(['ok', true]);
    }
  },
};

for (let seed = 0; seed < MOMENTS; seed++) {
  const [name, act] = Object.entries(ACTIVITIES)[seed % Object.keys(ACTIVITIES).length];
  it(`loses nothing and does nothing twice at moment ${seed}, in ${name}`, () =>
    act({ profile: createProfile(), luck: (what) => draw(seed, what) }));
}

/** Keeps a transaction busy, which holds up every other use of its store. Gives the function that ends it. */
async function holdUp(tab, storeName) {
  const { store } = (await tab.database()).transaction(storeName, 'readwrite');
  let isHeld = true;
  const held = (async () => {
    while (isHeld) await store.count();
  })();
  return () => {
    isHeld = false;
    return held;
  };
}

it('shows no step until it is stored', async () => {
  const tab = await createProfile().open();
  tab.advance(1);
  await eventually(() => expect(tab.run.summary).toMatchObject({ activity: 'paused', steps: 1 }));
  const release = await holdUp(tab, 'events');
  tab.runAtOnce();
  await sleep(300);
  expect(tab.run.summary.steps).toBe(1);
  await release();
  await tab.ends('Stopped at step 5');
});

it('keeps a run that is started while the one from before the reload is still being read', async () => {
  const profile = createProfile();
  const before = await openStopped(profile);
  const release = await holdUp(await profile.open('?embed'), 'events');
  const tab = await before.reload();
  tab.edit(['guards', 'max-steps', 'limit'], 2);
  tab.runAtOnce();
  await sleep(100);
  await release();
  await tab.ends('Stopped at step 2');
  expect(tab.run.ranInput).toBe(tab.draft.input);
});

it.each(['reloaded', 'closed'])('keeps typing that the database has not taken when a tab is %s', async (how) => {
  const profile = createProfile();
  const tab = await profile.open();
  await eventually(async () => expect(await tab.listDrafts()).toHaveLength(1));
  profile.isFull = true;
  tab.edit(['task'], TYPED);
  await eventually(() => expect(tab.useDraft.getState().unsaved).toBeDefined());
  profile.isFull = false;
  const next = await interrupt(profile, tab, how === 'closed');
  expect(next.draft.input.task).toBe(TYPED);
});
