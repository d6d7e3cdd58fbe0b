import { startMcpServer, toolAt } from '../lib/tools/mcp/testing/server';
import {
  test as base,
  button,
  closeDialog,
  confirmAndRun,
  expect,
  expectAccessible,
  exportedEvents,
  field,
  modelAt,
  region,
  switchTo,
  timeline,
  verdict,
} from './support';

const KEY = 'mcp-Zq7wT4pLx9Rb1Jd5';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serveMcp: async ({}, use) => {
    const servers = [];
    await use(async (options) => servers[servers.push(await startMcpServer(options)) - 1]);
    await Promise.all(servers.map((server) => server.close()));
  },
});

const refunding = (server, more) => ({ task: 'Refund order A-1.', tools: [toolAt(server, 'refund', more)] });

async function listTools(page, url, key) {
  await field(page, 'Server address').fill(url);
  if (key) await field(page, 'API key').fill(key);
  await button(page, 'List its tools').click();
}

async function openConnect(page) {
  await button(page, 'Attach a tool').click();
  await button(page, 'Connect an MCP server').click();
}

async function writeCode(page, code) {
  await page.getByRole('dialog').locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

test('JavaScript is written, tried and run, and a loop harms nothing else', async ({ sharedPage: page }) => {
  await switchTo(page, { task: 'Count the words in "one two three".', guards: { approval: false } });
  await button(page, 'Attach a tool').click();
  await button(page, 'Write one in JavaScript').click();
  const result = page.getByRole('dialog').getByRole('status').filter({ hasText: 'would' });
  await field(page, 'Try with text').fill('a longer text');
  await button(page, 'Try it').click();
  await expect(result).toContainText('{"words":3,"longest":"longer"}');

  await writeCode(page, 'for (;;);');
  await expectAccessible(page);
  await button(page, 'Try it').click();
  await expect(result).toContainText('more than its limit of 3 s', { timeout: 10_000 });
  await writeCode(page, 'return "There are " + 6 * 7');
  await closeDialog(page);
  await expect(page.getByText('Really runs: JavaScript')).toBeVisible();
  await expect(page.getByRole('switch', { name: /^Approval/ })).toBeChecked();

  await confirmAndRun(page);
  await expect(timeline(page)).toContainText('→ There are 42');
});

test('a server is connected, and a drag never calls it again', async ({ sharedPage: page, serveMcp }) => {
  const server = await serveMcp({ generation: 'old', key: KEY });
  await switchTo(page, { task: 'Fetch orders A-1 and B-2.', guards: { 'max-steps': { limit: 1 } } });
  await openConnect(page);
  await listTools(page, server.url, KEY);
  await page.getByLabel('Accept that get_order is read-only').check();
  await button(page, 'Attach all').click();
  await closeDialog(page);
  await expect(field(page, 'Side effect of get_order')).toHaveValue('read-only');
  await expect(field(page, 'Side effect of refund')).toHaveValue('destructive');

  await button(page, 'Run').click();
  await expect(page.getByRole('dialog')).toContainText(new URL(server.url).origin);
  await expect(page.getByLabel('Accept that get_order is read-only')).not.toBeChecked();
  await expectAccessible(page);
  await page.getByLabel('Accept that get_order is read-only').check();
  await button(page, 'Confirm and run').click();
  await expect(verdict(page)).toContainText('Stopped');
  await expect(timeline(page)).toContainText('held at customs');
  const made = server.calls.length;
  await page.getByRole('slider', { name: /^Max steps/ }).press('End');
  await expect(verdict(page)).toContainText('Under these limits');
  await expect(button(page, 'Run without guards')).toBeHidden();
  await expect(page.getByText('guards off')).toBeHidden();
  expect(server.calls).toHaveLength(made);
  expect(JSON.stringify(await exportedEvents(page))).not.toContain(KEY);
});

test('a server that cannot be used gets advice', async ({ sharedPage: page, serveMcp }) => {
  const gone = await serveMcp();
  await gone.close();
  const cases = [
    [await serveMcp({ cors: false }), /sent no CORS headers.*allow the origin http:\/\/127/],
    [await serveMcp({ intercept: (_, response) => response.writeHead(403).end() }), /origins that it accepts/],
    [await serveMcp({ key: KEY }), /needs a key/],
    [gone, /Nothing answered/],
  ];
  await switchTo(page, { task: 'Find a server.' });
  await openConnect(page);
  for (const [server, advice] of cases) {
    await listTools(page, server.url);
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(advice);
  }
});

for (const [drops, count, result] of [
  [1, '1 call', 'Refunded A-1.'],
  [Infinity, '1 call, perhaps more', 'may have sent the call more than once'],
]) {
  test(`the ledger warns of a call that the browser sends again (drops: ${drops})`, async ({
    sharedPage: page,
    serveMcp,
  }) => {
    let received = 0;
    const intercept = ({ headers, socket }) => headers['mcp-name'] && ++received <= drops && socket.destroy();
    const server = await serveMcp({ intercept });
    await switchTo(page, refunding(server));
    await confirmAndRun(page);
    await button(page, 'Approve').click();
    await expect(timeline(page)).toContainText(result);
    expect(received).toBeGreaterThan(1);
    await expect(region(page, 'Side effects').getByText(count, { exact: true })).toBeVisible();
    await expect(region(page, 'Side effects')).toContainText('may have run twice');
  });
}

test('pasted tools take their levels at once, and get made-up results', async ({ sharedPage: page, serve }) => {
  const replies = [{ calls: [{ name: 'get_order', arguments: {} }] }, { text: 'Held at customs.' }, { text: 'Done.' }];
  const server = await serve((_request, index) => replies[index]);
  await switchTo(page, { task: 'Look at my order.', model: modelAt(server) });
  await button(page, 'Attach a tool').click();
  await button(page, 'Paste JSON').click();
  await field(page, 'Tool JSON').fill('[{"name": "get_order"}, {"name": "update_order"}, {"name": "refund"}]');
  await page.getByLabel('Accept 2 suggested levels').check();
  await expectAccessible(page);
  await button(page, 'Attach these tools').click();
  await expect(page.getByText('No result is set for get_order, update_order and refund')).toBeVisible();
  await button(page, 'Let a model make up results').click();
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Done.');
  await expect(timeline(page)).toContainText('Held at customs.');
  await expect(timeline(page)).toContainText('made up by a model');
});
