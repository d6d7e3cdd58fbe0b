import { describe, expect, it } from 'vitest';
import { toUsd } from '../../core/money';
import { readLink } from '../../scenario/link';
import { createProfile, eventually, open, serve, startReal } from '../testing/browser';
import { lookUp, modelAt } from '../testing/scenarios';

const KEY = 'sk-planted-7f3a9c1e5b2d4086';
const lookUpCall = { name: 'get_order', arguments: { id: 'A-17' } };
const LOOK = { calls: [lookUpCall], usage: { input: 1000, output: 100 } };
const ANSWER = { text: 'It is held at customs.', usage: { input: 1500, output: 50 } };
const lookThenAnswer = (_request, index) => (index === 0 ? LOOK : ANSWER);

const scenarioAt = (server, more) => ({ task: 'Check order A-17.', tools: [lookUp], model: modelAt(server), ...more });
const receives = (server, count) => eventually(() => expect(server.requests).toHaveLength(count));
const dollarsIn = ({ run }) => ({ spent: toUsd(run.summary.ledger.cost), held: toUsd(run.summary.ledger.held) });

it('starts nothing from a link until it is confirmed, and lets no link lower a known price', async () => {
  const server = await serve(lookThenAnswer);
  let tab = await open(
    scenarioAt(server, { model: modelAt(server, { id: 'gpt-4o', price: { input: 0, output: 0 } }) }),
  );
  tab.advance(1);
  expect(tab.dialog.is).toBe('confirm-live');
  const live = await eventually(() => tab.useDraft.getState().inspection.live);
  expect(live).toMatchObject({ hosts: [server.origin], price: { input: 2.5, output: 10 }, budgetUsd: 0.5 });
  tab = await tab.reload();
  tab.advance();
  expect(tab.dialog.is).toBe('confirm-live');
  expect([...server.requests, ...server.otherRequests]).toEqual([]);
});

describe('a limit that moves', () => {
  it('judges a real run from its record, and calls nothing', async () => {
    const server = await serve(() => ({ calls: [lookUpCall] }));
    const tab = await startReal(scenarioAt(server));
    await tab.ends('Stopped at step 5');
    tab.edit(['guards', 'max-steps', 'limit'], 2);
    await eventually(() => expect(tab.run.judgement?.stop).toMatchObject({ guard: 'max-steps', step: 2 }));
    tab.edit(['guards', 'max-steps', 'limit'], 15);
    await eventually(() => expect(tab.run.judgement.divergesAt).toBeUndefined());
    tab.edit(['guards', 'repeat', 'threshold'], 4);
    await eventually(() => expect(tab.run.judgement.divergesAt).toBe(3));
    expect(tab.run.guardsOff).toBeUndefined();
    expect(server.requests).toHaveLength(5);
  });

  it('pauses a real run that is going, and holds when it goes on', async () => {
    const server = await serve(async (_request, index) => {
      if (index === 1) await tab.says('The run pauses after this step.');
      return { calls: [{ name: 'get_order', arguments: { id: `A-${index}` } }] };
    });
    const tab = await startReal(scenarioAt(server));
    await receives(server, 2);
    tab.edit(['guards', 'max-steps', 'limit'], 3);
    await eventually(() => expect(tab.run.summary).toMatchObject({ activity: 'paused', steps: 2 }));
    tab.advance();
    await tab.ends('Stopped at step 3');
    expect(server.requests).toHaveLength(3);
  });
});

describe('a call that is cut off', () => {
  it('is aborted by Stop, and its worst case is held', async () => {
    const server = await serve(() => ({ text: 'Let me think about', ending: 'stall' }));
    const tab = await startReal(scenarioAt(server));
    await eventually(() => expect(tab.run.summary.stream.text).toMatch('Let me think'));
    await tab.stop();
    await tab.ends('Cancelled');
    await eventually(() => expect(server.requests[0].aborted).toBe(true));
    expect(dollarsIn(tab)).toEqual({ spent: 0, held: expect.closeTo(0.045) });
  });

  it.each(['a broken stream', 'a reload'])('by %s keeps its log and cost, and can be resumed', async (how) => {
    const cut = { text: 'It is', ending: how === 'a reload' ? 'stall' : 'break', delayMs: 20 };
    const server = await serve((_request, index) => [LOOK, cut, ANSWER][index]);
    let tab = await startReal(scenarioAt(server));
    await receives(server, 2);
    if (how === 'a reload') tab = await tab.reload();
    await tab.ends('Failed after step 1');
    expect(dollarsIn(tab)).toEqual({ spent: 0.003, held: expect.closeTo(0.045) });
    expect(server.requests).toHaveLength(2);
    tab.offers().Resume();
    await tab.ends('Answered at step 2');
    expect((await tab.events()).filter(({ type }) => type === 'call-finished')).toHaveLength(1);
  });

  it('holds money that can be released, and leaving in mid-call asks first', async () => {
    const server = await serve(
      (_request, index) => [{ ending: 'stall' }, LOOK, { ...ANSWER, usage: LOOK.usage }][index],
    );
    let tab = await startReal(scenarioAt(server, { guards: { budget: { usd: 0.02 } } }));
    await receives(server, 1);
    await eventually(() => expect(tab.asksBeforeLeaving()).toBe(true));
    tab = await tab.reload();
    await tab.ends('Failed');
    expect(tab.asksBeforeLeaving()).toBe(false);
    tab.offers().Resume();
    await tab.ends('Stopped');
    expect(JSON.stringify(tab.run.summary.end)).toMatch('held for calls that got no bill');
    tab.refreshSpend();
    const today = await eventually(() => tab.useSpend.getState().periods.day.at(-1));
    expect(today).toMatchObject({ usd: 0, heldUsd: expect.closeTo(0.02) });

    tab.offers()['Release $0.02 and resume']();
    await tab.ends('Answered at step 2');
    expect(dollarsIn(tab)).toEqual({ spent: 0.006, held: 0 });
  });

  it('names the server that hangs, and resumes after Stop and at a corrected address', async () => {
    const hung = await serve((_request, index) => (index === 0 ? LOOK : new Promise(() => {})));
    const working = await serve(() => ANSWER);
    const { host } = new URL(hung.url);
    const tab = await startReal(scenarioAt(hung, { guards: { deadline: { seconds: 3 } } }));
    await receives(hung, 2);
    await tab.stop();
    await tab.ends('Cancelled');
    tab.offers().Resume();
    await eventually(() => expect(tab.run.summary.silence).toEqual({ server: host, seconds: 1 }));
    await tab.ends('Stopped');
    expect(tab.run.summary.end.reason).toMatch(`${host} sent nothing for`);

    tab.offers()['Check the connection']();
    expect(tab.dialog.is).toBe('model');
    tab.edit(['model', 'baseUrl'], working.url);
    tab.offers().Resume();
    await tab.ends('Answered at step 2');
    expect([hung.requests.length, working.requests.length]).toEqual([3, 1]);
  });
});

it.each([
  ['bad-key', () => serve(lookThenAnswer, { key: KEY })],
  [
    'browser-barred',
    () => serve(() => ({ status: 401, error: 'CORS requests are not allowed for this Organization.' })),
  ],
  ['unreachable', () => serve(lookThenAnswer).then((server) => server.close().then(() => server))],
])('gives advice on the failure %s after one try that costs nothing, and offers the mock', async (cause, start) => {
  const tab = await startReal(scenarioAt(await start()), 'sk-wrong-key-000000');
  await tab.ends('Failed at the first call');
  const failures = (await tab.events()).flatMap(({ failure }) => failure ?? []);
  expect(failures).toMatchObject([{ cause }]);
  expect(tab.run.summary.end.reason).toContain(failures[0].message);
  expect(dollarsIn(tab)).toEqual({ spent: 0, held: 0 });
  tab.offers()['Use the mock instead']();
  await tab.ends('Answered');
});

it('puts a key in no link, log, export, store or message, and sends it to its own origin alone', async () => {
  const server = await serve(({ headers }, index) =>
    index === 0
      ? { text: `Your header: ${headers.authorization}`, calls: [lookUpCall] }
      : { status: 401, error: `Incorrect API key: ${KEY}` },
  );
  const elsewhere = await serve(lookThenAnswer);
  const profile = createProfile();
  let tab = await profile.open(scenarioAt(server));
  async function stored() {
    const db = await tab.database();
    const records = await Promise.all([...db.objectStoreNames].map((name) => db.getAll(name)));
    return JSON.stringify([records, profile.localStorage, tab.sessionStorage, tab.location]);
  }
  tab.setKey(server.origin, { key: KEY, remembered: false });
  tab.advance();
  tab.confirm();
  await tab.ends('Failed after step 1');
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);

  const link = await readLink(await tab.linkToRun(), () => undefined);
  const file = await tab.engine().writeScenarioFile(tab.draft);
  const said = JSON.stringify([link, file, await tab.events(), tab.run, tab.notice, await stored()]);
  expect(said).toContain('Your header');
  expect(said).not.toContain(KEY.slice(-12));

  tab.setKey(server.origin, { key: KEY, remembered: true });
  await eventually(async () => expect(await stored()).toContain(KEY));
  tab = await tab.reload();
  await eventually(() => expect(tab.useKeys.getState()[server.origin]?.key).toBe(KEY));
  tab.setKey(server.origin, { key: KEY, remembered: false });
  await eventually(async () => expect(await stored()).not.toContain(KEY));
  await tab.ends('Failed after step 1');
  tab.edit(['model', 'baseUrl'], elsewhere.url);
  tab.runAfresh();
  await tab.ends('Answered');
  expect(JSON.stringify([elsewhere.requests, elsewhere.otherRequests])).not.toContain(KEY);
});
