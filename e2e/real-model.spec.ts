import { lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  confirmAndRun,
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
import { dumpDatabase } from './support/database';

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
  await expect(region(page, 'Cost')).toContainText(/\$0\.65.*2,500 tokens sent, 150 received · billed/);
  await expect(timeline(page)).toContainText(/est\. \d+billed 1,000 tokens/);
  await expect(region(page, 'Cost').getByText('answered')).toHaveClass(/green/);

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

test("somebody else's real run is judged from its record, and a fork of it is confirmed first", async ({
  page,
  otherProfile: reader,
  serve,
}) => {
  const server = await serve(() => ({ calls: [lookUpCall] }));
  await open(page, scenarioAt(server));
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await reader.goto(await sharedLink(page, { withRun: true }));
  await expect(verdict(reader)).toContainText("somebody else's run");
  await field(reader, 'Max steps limit').fill('2');
  await expect(verdict(reader)).toContainText('Under these limits, Max steps stops this run at step 2');
  await field(reader, 'Max steps limit').fill('15');
  await expect(verdict(reader)).toContainText('goes exactly the same way');
  await field(reader, 'Repeat limit').fill('4');
  await expect(verdict(reader)).toContainText('exact only up to step 3');
  await button(reader, /^Fork from step/).click();
  await button(reader, /^Go on from step/).click();
  await expect(reader.getByRole('dialog')).toContainText(server.origin);
  await expect(reader.getByRole('dialog')).toContainText(/\$2\.00 in and \$10\.00 out.*Budget\$0\.50/);
  expect(server.requests).toHaveLength(5);
});

test('leaving in mid-reply asks first, and the money that is then held can be released', async ({ page, serve }) => {
  const showsWait = () => expect(timeline(page)).toContainText(/Waiting for 127[\d.:]+… \d+ s/, { timeout: 15_000 });
  const replies = [{ text: 'Let me think about', ending: 'stall' }, lookThenAnswer(undefined, 1)];
  const server = await serve(async (_request, index) => {
    if (index === 0) await showsWait();
    return replies[index];
  });
  await open(page, scenarioAt(server, { guards: { budget: { usd: 0.02 } } }));
  await confirmAndRun(page);
  await expect(timeline(page)).toContainText('Let me think', { timeout: 15_000 });
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await expect(region(page, 'Cost')).toContainText(/^\$0\.00failed\+ \$0\.0\d+ held/);
  await button(page, 'Resume').click();
  await expect(verdict(page)).toContainText('held for calls that got no bill');
  await expect(region(page, 'Cost and guards')).toContainText(/Real spend: \$0\.00 this hour.*\$0\.02 held/);
  await button(page, 'Release $0.02 and resume').click();
  await expect(verdict(page)).toContainText('Answered at step 1');
  await expect(region(page, 'Cost')).toContainText(/^\$0\.0035answered[\d,]+ tokens sent/);
});

test('a server that bars pages is named as such, and a key is kept only when asked', async ({ page, serve }) => {
  const server = await serve(lookThenAnswer, { cors: false });
  const said = [];
  page.on('console', (message) => said.push(message.text()));
  await open(page, scenarioAt(server));
  await confirmAndRun(page, KEY);
  await expect(verdict(page)).toContainText('Failed at the first call');
  const failures = (await exportedEvents(page)).flatMap(({ failure }) => failure ?? []);
  expect(failures).toMatchObject([{ cause: 'cors' }]);
  await expect(verdict(page)).toContainText(failures[0].message);
  const stored = async () => JSON.stringify([await dumpDatabase(page), await page.context().storageState()]);
  expect([...said, await page.content(), await stored()].join()).not.toContain(KEY.slice(-12));

  await button(page, 'Check the connection').click();
  await page.getByLabel('Remember it in this browser').check();
  await expect.poll(stored).toContain(KEY);
  await page.getByLabel('Remember it in this browser').uncheck();
  await expect.poll(stored).not.toContain(KEY);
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
