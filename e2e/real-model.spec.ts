import { lookUp } from '../lib/page/testing/scenarios';
import { readLink } from '../lib/scenario/link';
import {
  button,
  closeDialog,
  confirmAndRun,
  downloadedText,
  expect,
  expectAccessible,
  exportedEvents,
  field,
  modelAt,
  open,
  region,
  sharedLink,
  test,
  timeline,
  verdict,
} from './support';

const KEY = 'sk-planted-7f3a9c1e5b2d4086';
const lookUpCall = { name: 'get_order', arguments: { id: 'A-17' } };
const scenarioAt = (server, extra) => ({
  task: 'Check order A-17.',
  tools: [lookUp],
  model: modelAt(server),
  ...extra,
});
const lookThenAnswer = (_request, index) =>
  index === 0
    ? { calls: [lookUpCall], usage: { input: 1000, output: 100 } }
    : { text: 'It is held at customs.', usage: { input: 1500, output: 50 } };

function everythingStored(page) {
  return page.evaluate(async () => {
    const settle = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const db = await settle(indexedDB.open('reins'));
    const stores = await Promise.all(
      [...db.objectStoreNames].map((name) => settle(db.transaction(name).objectStore(name).getAll())),
    );
    db.close();
    return JSON.stringify([stores, { ...localStorage }, { ...sessionStorage }, document.cookie, location.href]);
  });
}

test('a real model is set up through the forms, and billed to the cent', async ({ page, serve }) => {
  const server = await serve(lookThenAnswer, { models: ['my-model'], key: KEY });
  await open(page, { task: 'Check order A-17.', tools: [lookUp], guards: { budget: false, 'max-steps': false } });
  await button(page, /Change the model/).click();
  await field(page, 'Provider').selectOption('other');
  await field(page, 'Address').fill(server.url);
  await field(page, 'API key').fill(KEY);
  await button(page, 'Check connection').click();
  await expect(field(page, 'Model id')).toHaveValue('my-model');
  await expect(page.getByRole('dialog')).toContainText('No price is known');
  await expectAccessible(page);
  await closeDialog(page);
  await expect(page.getByRole('switch', { name: 'Budget' })).toBeChecked();
  await expect(page.getByRole('switch', { name: 'Max steps' })).toBeChecked();

  await confirmAndRun(page);
  await expect(page.getByText(/so the budget cannot be kept/)).toBeVisible();
  expect(server.requests).toHaveLength(0);
  await button(page, 'Enter a price').click();
  await field(page, 'Input').fill('200');
  await field(page, 'Output').fill('1000');
  await closeDialog(page);
  await field(page, 'Budget limit').fill('2');
  await expect(page.getByText(/At worst it costs \$2\.00/)).toBeVisible();
  await button(page, 'Run').click();
  await expect(verdict(page)).toContainText(/Answered at step 2.*held at customs/);
  await expect(region(page, 'Cost')).toContainText(/\$0\.65.*2,500 in, 150 out · billed/);
  await expect(timeline(page)).toContainText(/est\. \d+ inbilled 1,000 in/);

  await button(page, /Real spend: \$0\.65 this hour, \$0\.65 today/).click();
  await field(page, 'Alert past this many dollars in one day').fill('0.6');
  await expectAccessible(page);
  await closeDialog(page);
  await page.reload();
  await expect(page.getByText('Real spend today is $0.65, past your alert level of $0.60.')).toBeVisible();
});

test('a price stays with its model, through a retyped address', async ({ page, serve }) => {
  const server = await serve(lookThenAnswer, { models: ['my-model', 'gpt-4o'] });
  await open(page, { task: 'Check order A-17.' });
  await button(page, /Change the model/).click();
  await field(page, 'Provider').selectOption('ollama');
  await field(page, 'Address').fill('');
  await field(page, 'Address').pressSequentially(server.url);
  await button(page, 'Check connection').click();
  await field(page, "The host's models").selectOption('my-model');
  await expect(field(page, 'This model is free')).toBeChecked();
  await field(page, "The host's models").selectOption('gpt-4o');
  await expect(field(page, 'This model is free')).not.toBeChecked();

  await field(page, 'Model id').fill('mini');
  await field(page, 'Input').fill('0.15');
  await field(page, 'Output').fill('0.6');
  await field(page, 'Model id').fill('gpt-4o');
  await expect(field(page, 'Input')).toHaveValue('');
  await expect(field(page, 'Input')).toHaveAttribute('placeholder', '2.5');
  await field(page, 'Model id').fill('mini');
  await expect(field(page, 'Input')).toHaveValue('0.15');
});

test('a link starts nothing until it is confirmed, and cannot lower a known price', async ({ page, serve }) => {
  const server = await serve(lookThenAnswer);
  await open(page, scenarioAt(server, { model: modelAt(server, { id: 'gpt-4o', price: { input: 0, output: 0 } }) }));
  await button(page, 'Step').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(server.origin);
  await expect(dialog).toContainText('$2.50 in and $10.00 out');
  await expect(dialog).toContainText('Budget$0.50');
  await page.keyboard.press('Escape');
  await page.reload();
  await button(page, 'Run').click();
  await expect(dialog).toBeVisible();
  expect([...server.requests, ...server.otherRequests]).toEqual([]);
});

test('dragging a limit judges a real run from its record, and calls nothing', async ({ page, serve }) => {
  const server = await serve(() => ({ calls: [lookUpCall] }));
  await open(page, scenarioAt(server));
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await field(page, 'Max steps limit').fill('2');
  await expect(verdict(page)).toContainText('Under these limits, Max steps stops this run at step 2');
  await field(page, 'Max steps limit').fill('15');
  await expect(verdict(page)).toContainText('goes exactly the same way');
  await field(page, 'Repeat limit').fill('4');
  await expect(verdict(page)).toContainText('exact only up to step 3');
  await expect(region(page, 'Cost and guards')).not.toContainText('guards off');
  expect(server.requests).toHaveLength(5);
});

test('a limit that is lowered in mid-run pauses a real run, and holds when it goes on', async ({ page, serve }) => {
  const server = await serve(async (_request, index) => {
    if (index === 1) await expect(page.getByText('The run pauses after this step.')).toBeVisible();
    return { calls: [{ name: 'get_order', arguments: { id: `A-${index}` } }] };
  });
  await open(page, scenarioAt(server));
  await confirmAndRun(page);
  await expect.poll(() => server.requests.length).toBe(2);
  await field(page, 'Max steps limit').fill('3');
  await expect(verdict(page)).toContainText('Paused after step 2');
  await button(page, 'Continue').click();
  await expect(verdict(page)).toContainText('Stopped at step 3');
  expect(server.requests).toHaveLength(3);
});

test('Stop in mid-reply aborts the request, and its worst case is held', async ({ page, serve }) => {
  const server = await serve(() => ({ text: 'Let me think about', ending: 'stall' }));
  await open(page, scenarioAt(server));
  await confirmAndRun(page);
  await expect(timeline(page)).toContainText('Let me think');
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect.poll(() => server.requests[0].aborted).toBe(true);
  await expect(region(page, 'Cost')).toContainText(/^\$0\.00cancelled\+ \$0\.04\d+ held/);
});

test('held money that stops a run can be released, and leaving in mid-call asks first', async ({ page, serve }) => {
  const server = await serve((request, index) =>
    index === 0 ? { ending: 'stall' } : { ...lookThenAnswer(request, index - 1), usage: { input: 1000, output: 100 } },
  );
  await open(page, scenarioAt(server, { guards: { budget: { usd: 0.02 } } }));
  await confirmAndRun(page);
  await expect(timeline(page)).toContainText('Waiting for');
  await expect.poll(() => server.requests.length).toBe(1);
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await button(page, 'Resume').click();
  await expect(verdict(page)).toContainText('held for calls that got no bill');
  await expect(region(page, 'Cost and guards')).toContainText(/Real spend: \$0\.00 this hour.*\$0\.02 held/);
  await button(page, 'Release $0.02 and resume').click();
  await expect(verdict(page)).toContainText('Answered at step 2');
  await expect(region(page, 'Cost')).toContainText(/^\$0\.0060answeredTokens/);
});

for (const [how, interrupt] of [
  ['a broken stream', () => {}],
  ['a reload', (page) => page.reload()],
]) {
  test(`after ${how} in mid-reply, the run keeps its log and cost and can be resumed`, async ({ page, serve }) => {
    const cut = { text: 'It is', ending: how === 'a reload' ? 'stall' : 'break', delayMs: 20 };
    const server = await serve((request, index) => (index === 1 ? cut : lookThenAnswer(request, index)));
    await open(page, scenarioAt(server));
    await confirmAndRun(page);
    await expect.poll(() => server.requests.length).toBe(2);
    await interrupt(page);
    await expect(verdict(page)).toContainText('Failed after step 1');
    await expect(region(page, 'Cost')).toContainText(/^\$0\.0030.*\$0\.04\d+ held.*100 out.*billed in part/);
    expect(server.requests).toHaveLength(2);
    await button(page, 'Resume').click();
    await expect(verdict(page)).toContainText('Answered at step 2');
    expect((await exportedEvents(page)).filter(({ type }) => type === 'call-finished')).toHaveLength(1);
  });
}

test('a server that hangs is named, and the run resumes after Stop and at a corrected address', async ({
  page,
  serve,
}) => {
  const hung = await serve((request, index) => (index === 0 ? lookThenAnswer(request, 0) : new Promise(() => {})));
  const working = await serve((request) => lookThenAnswer(request, 1));
  const { host } = new URL(hung.url);
  await open(page, scenarioAt(hung, { guards: { deadline: { seconds: 6 } } }));
  await confirmAndRun(page);
  await expect.poll(() => hung.requests.length).toBe(2);
  await button(page, 'Stop').click();
  await button(page, 'Resume').click();
  await expect(timeline(page)).toContainText(`Waiting for ${host}… 3 s`, { timeout: 10_000 });
  await expect(verdict(page)).toContainText(`${host} sent nothing for`, { timeout: 10_000 });
  await button(page, 'Check the connection').click();
  await field(page, 'Address').fill(working.url);
  await closeDialog(page);
  await button(page, 'Resume').click();
  await expect(verdict(page)).toContainText('Answered at step 2');
  expect([hung.requests.length, working.requests.length]).toEqual([3, 1]);
});

test('each way of not getting through has its own advice, one try, and the mock on offer', async ({ page, serve }) => {
  const closed = await serve(lookThenAnswer);
  await closed.close();
  const barred = () => ({
    status: 401,
    error: 'CORS requests are not allowed for this Organization because of its settings.',
  });
  const servers = [
    await serve(lookThenAnswer, { key: KEY }),
    await serve(barred),
    await serve(lookThenAnswer, { cors: false }),
    closed,
  ];
  const failures = [];
  for (const [index, server] of servers.entries()) {
    await open(page, scenarioAt(server, { name: `Host ${index}` }));
    await expect(button(page, `Scenario: Host ${index}`)).toBeVisible();
    await confirmAndRun(page, 'sk-wrong-key-000000');
    await expect(verdict(page)).toContainText('Failed at the first call');
    await expect(region(page, 'Cost')).toContainText('$0.00failed');
    failures.push(...(await exportedEvents(page)).flatMap(({ failure }) => failure ?? []));
    await expect(verdict(page)).toContainText(failures.at(-1).message);
  }
  expect(failures.map(({ cause }) => cause)).toEqual(['bad-key', 'browser-barred', 'cors', 'unreachable']);
  await button(page, 'Use the mock instead').click();
  await expect(verdict(page)).toContainText('Answered');
});

test('a key is in no link, log, export, store or message, and goes to its own origin alone', async ({
  page,
  serve,
}) => {
  const echo = ({ headers }, index) =>
    index === 0
      ? { text: `Your header: ${headers.authorization}`, calls: [lookUpCall] }
      : { status: 401, error: `Incorrect API key: ${KEY}` };
  const [server, elsewhere] = [await serve(echo), await serve(lookThenAnswer)];
  const said = [];
  page.on('console', (message) => said.push(message.text()));
  await open(page, scenarioAt(server));
  await confirmAndRun(page, KEY);
  await expect(verdict(page)).toContainText('Failed after step 1');
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);

  const link = await sharedLink(page, { withRun: true });
  said.push(link, JSON.stringify(await readLink(link, () => undefined)), JSON.stringify(await exportedEvents(page)));
  await button(page, 'Share').click();
  said.push(
    await downloadedText(page, button(page, 'Export the scenario')),
    await page.content(),
    await everythingStored(page),
  );
  await closeDialog(page);
  expect(said.join()).toContain('Your header');
  expect(said.join()).not.toContain(KEY.slice(-12));

  await button(page, /Change the model/).click();
  await page.getByLabel('Remember it in this browser').check();
  await expect.poll(() => everythingStored(page)).toContain(KEY);
  await page.reload();
  await button(page, /Change the model/).click();
  await expect(field(page, 'API key')).toHaveValue(KEY);
  await page.getByLabel('Remember it in this browser').uncheck();
  await expect.poll(() => everythingStored(page)).not.toContain(KEY);
  await field(page, 'Address').fill(elsewhere.url);
  await closeDialog(page);
  await button(page, 'Run').click();
  await expect(verdict(page)).toContainText('Answered');
  expect(JSON.stringify([elsewhere.requests, elsewhere.otherRequests])).not.toContain(KEY);
});

test('the security policy stops outside images and scripts that the build did not make', async ({
  otherProfile: page,
  serve,
}) => {
  const server = await serve(lookThenAnswer);
  await open(page);
  const breaches = await page.evaluate(async (origin) => {
    const seen = [];
    document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
      seen.push(`${effectiveDirective} ${blockedURI.slice(0, 4)}`),
    );
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    setTimeout('window.ran = true');
    const image = Object.assign(new Image(), { src: `${origin}/pixel.png` });
    await image.decode().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
    return { seen: seen.sort(), ran: window.ran };
  }, server.origin);
  expect(breaches).toEqual({ seen: ['img-src http', 'script-src eval', 'script-src-elem inli'], ran: undefined });
  expect(server.otherRequests).toEqual([]);
});
