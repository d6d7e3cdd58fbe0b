// Reloads or closes a tab at seeded moments, with a second tab on the same draft. RELOADS=200 sets how many.
import { draw } from '../lib/core/random';
import { endless, refund } from '../lib/page/testing/scenarios';
import { approveAll } from '../lib/run/respond';
import { runScenario } from '../lib/run/testing/run-scenario';
import { startMcpServer, text, toolAt } from '../lib/tools/mcp/testing/server';
import { button, confirmAndRun, expect, field, modelAt, open, test, verdict } from './support';
import { dumpDatabase, valuesIn } from './support/database';

const MOMENTS = Number(process.env.RELOADS ?? 15);
const ORDERS = ['A-11', 'B-22', 'C-33', 'D-44'];
const TYPED = 'Find order A-1042, 然后告诉我 why it is late.';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ofType = (log, wanted) => log.filter(({ type }) => type === wanted);

/** Presses any of these buttons as soon as it shows. */
function keepPressing(page, labels) {
  return page.evaluate((wanted) => {
    const pressed = new WeakSet();
    const isWanted = (each) => wanted.includes(each.textContent) && !pressed.has(each) && each.ariaDisabled !== 'true';
    setInterval(() => {
      const found = [...document.querySelectorAll('button')].find(isWanted);
      if (found) pressed.add(found);
      found?.click();
    }, 40);
  }, labels);
}

/** Gives the tab that takes this one's place, and the last step that this one showed. */
async function interrupt(page, closes) {
  const loaded = closes || page.waitForEvent('load');
  const shown = await page.evaluate((reloads) => {
    const labels = document.body.innerHTML.matchAll(/Step (\d+): details/g);
    if (reloads) location.reload();
    return Math.max(0, ...[...labels].map(([, step]) => Number(step)));
  }, !closes);
  await loaded;
  if (!closes) return { tab: page, shown };
  await page.close();
  const tab = await page.context().newPage();
  await tab.goto('./');
  return { tab, shown };
}

async function storedLog(page) {
  const dump = await dumpDatabase(page);
  expect(valuesIn(dump, 'runs').length).toBeLessThanOrEqual(1);
  return valuesIn(dump, 'events').flat();
}

/** Starts a run, cuts it off within `spanMs`, and sees it through. Gives the whole log. */
async function interruptRun({ page, second, luck }, { input, start, spanMs }) {
  await open(page, input);
  await second.goto('./');
  await keepPressing(page, ['Approve']);
  await start();
  await page.locator('[aria-label="Reset"]').waitFor();
  const secondReloaded = luck('second') < 0.5 && second.reload();
  await sleep(luck('when') * spanMs);
  const { tab, shown } = await interrupt(page, luck('how') < 0.3);
  await secondReloaded;

  await expect(button(tab, 'Reset')).toBeVisible();
  const kept = await storedLog(tab);
  expect(kept.at(-1).step).toBeGreaterThanOrEqual(shown);
  if (!input.model?.provider) await field(tab, 'Speed').selectOption('Instant');
  await keepPressing(tab, ['Continue', 'Resume', 'Approve']);
  await expect(verdict(tab)).toContainText(/Answered|Stopped/, { timeout: 15_000 });
  const log = await storedLog(tab);
  expect(log.slice(0, kept.length)).toEqual(kept);
  await expect(field(second, 'Task')).toHaveValue(input.task);
  return log;
}

/** A simulated run must come out exactly as one that nothing interrupted. */
async function simulated(moment, input, speed, spanMs) {
  const start = async () => {
    await field(moment.page, 'Speed').selectOption(speed);
    await button(moment.page, 'Run').click();
  };
  const log = await interruptRun(moment, { input, start, spanMs });
  const whole = await runScenario(input, { respond: approveAll(true) });
  const story = (events) => events.map(({ type, step, call, text }) => ({ type, step, call, text }));
  expect(story(log)).toEqual(story(whole.log));
}

/** A real model that refunds each order in turn. */
async function real(moment, tool) {
  const server = await moment.serve(({ body }) => {
    const id = ORDERS[body.messages.filter(({ role }) => role === 'tool').length];
    return { delayMs: 10, ...(id ? { calls: [{ name: 'refund', arguments: { id } }] } : { text: 'That is all.' }) };
  });
  const guards = { 'verify-answer': false, 'no-progress': false, failure: false };
  const input = { task: `Refund orders ${ORDERS.join(', ')}.`, model: modelAt(server), tools: [tool], guards };
  const log = await interruptRun(moment, { input, start: () => confirmAndRun(moment.page), spanMs: 1200 });
  expect(server.requests.length).toBeLessThanOrEqual(ofType(log, 'model-called').length);
  expect(ofType(log, 'model-replied')).toHaveLength(ORDERS.length + 1);
  expect(ofType(log, 'call-finished').map((call) => call.arguments.id)).toEqual(ORDERS);
  return log;
}

const ACTIVITIES = {
  async typing({ page, second, luck }) {
    await open(page);
    await field(page, 'Task').clear();
    const secondOpened = second.goto('./');
    const typed = TYPED.slice(0, 1 + luck('when') * TYPED.length);
    await page.keyboard.type(typed, { delay: luck('pace') * 25 });
    const { tab } = await interrupt(page, luck('how') < 0.3);
    await secondOpened;
    for (const each of [tab, second]) await expect(field(each, 'Task')).toHaveValue(typed);
  },

  'a mock run'(moment) {
    const [limit, speed] = moment.luck('pace') < 0.5 ? [8, '4×'] : [600, 'Instant'];
    return simulated(
      moment,
      { ...endless, guards: { ...endless.guards, 'max-steps': { limit } } },
      speed,
      limit > 8 ? 300 : 1000,
    );
  },

  approvals: (moment) => simulated(moment, { task: `Refund orders ${ORDERS.join(', ')}.`, tools: [refund] }, '4×', 800),

  'a real model': (moment) => real(moment, refund),

  async 'a real tool'(moment) {
    const answer = ({ id }) => sleep(100).then(() => text(`Refunded ${id}.`));
    const server = await startMcpServer({ tools: { refund: { description: 'Refund an order.', answer } } });
    const log = await real(moment, toolAt(server, 'refund')).finally(server.close);
    const made = server.calls.map(({ id }) => id);
    expect(made).toEqual([...new Set(made)]);
    for (const { outcome, arguments: given } of ofType(log, 'call-finished')) {
      if (outcome !== 'unknown') expect([outcome, made.includes(given.id)]).toEqual(['ok', true]);
    }
  },
};

for (let seed = 0; seed < MOMENTS; seed++) {
  const [name, live] = Object.entries(ACTIVITIES)[seed % Object.keys(ACTIVITIES).length];
  test(`moment ${seed}, in ${name}: nothing is lost or done twice`, async ({ page, context, serve }) => {
    await live({ page, second: await context.newPage(), serve, luck: (what) => draw(seed, what) });
  });
}

/** Keeps a transaction busy, which holds up every other use of its store. Gives the function that ends it. */
async function holdUp(page, storeName) {
  const hold = await page.evaluateHandle(async (name) => {
    const request = indexedDB.open('reins');
    await new Promise((onsuccess) => Object.assign(request, { onsuccess }));
    const store = request.result.transaction(name, 'readwrite').objectStore(name);
    const state = { isHeld: true };
    const keepBusy = () => state.isHeld && Object.assign(store.count(), { onsuccess: keepBusy });
    keepBusy();
    return state;
  }, storeName);
  return () => hold.evaluate((state) => Object.assign(state, { isHeld: false }));
}

test('a step is not shown until it is stored', async ({ page }) => {
  await open(page);
  await button(page, 'Step').click();
  await expect(button(page, 'Continue')).toBeVisible();
  const release = await holdUp(page, 'events');
  await button(page, 'Continue').click();
  await sleep(1000);
  expect(await button(page, 'Step 2: details').count()).toBe(0);
  await release();
  await expect(button(page, 'Step 2: details')).toBeVisible();
});

for (const how of ['reloaded', 'closed']) {
  test(`typing that slow storage has not taken yet outlasts a tab that is ${how}`, async ({ page, context }) => {
    await open(page);
    const other = await context.newPage();
    await other.goto('./icon.svg');
    const release = await holdUp(other, 'drafts');
    await field(page, 'Task').fill(TYPED);
    const { tab } = await interrupt(page, how === 'closed');
    await release();
    await expect(field(tab, 'Task')).toHaveValue(TYPED);
  });
}
