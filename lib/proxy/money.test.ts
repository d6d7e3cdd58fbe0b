import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createDailyBudget } from './daily';
import { EVERY_WAY, HELLO, openProxy } from './testing/harness';
import { speak } from './testing/upstream';

/** Writes 1,000 tokens, which is a cent of gpt-4o, unless its cap is lower. */
const talker = ({ body }) => ({ text: 'Hi.', usage: { input: 8, output: Math.min(1000, body.max_tokens ?? 1000) } });
const twenty = (proxy) => Promise.all(Array.from({ length: 20 }, () => proxy.post({ max_tokens: 1000 })));

test('twenty parallel calls spend nearly all of the budget, and no more', async () => {
  const proxy = await openProxy(talker, { budgetUsd: 0.05 });
  const refused = (await twenty(proxy)).filter(({ status }) => status === 400);
  expect(proxy.spending.ledger.cost).toBeGreaterThan(49e6);
  expect(proxy.spending.ledger.cost).toBeLessThanOrEqual(50e6);
  expect(refused).toHaveLength(15);
  expect(refused[0].headers.get('x-should-retry')).toBe('false');
  expect((await refused[0].json()).error).toMatchObject({
    code: 'budget',
    message: expect.stringContaining('of $0.05'),
  });
});

test('a daily cap holds across proxies, at once and later', async () => {
  const folder = mkdtempSync(join(homedir(), 'daily-'));
  const open = () => openProxy(talker, { daily: createDailyBudget(50e6, folder) });
  const both = [await open(), await open()];
  await Promise.all(both.map(twenty));
  const spent = both[0].spending.ledger.cost + both[1].spending.ledger.cost;
  expect(spent).toBeGreaterThan(49e6);
  expect(spent).toBeLessThanOrEqual(50e6);
  expect(await (await (await open()).post({})).text()).toContain("of today's $0.05");
});

test('a request goes on byte for byte, unless it needs a cap or has to ask for usage', async () => {
  const proxy = await openProxy(talker, { budgetUsd: 1, prices: [['dear', { input: 0, output: 1000 }]] });
  const sent = () => proxy.upstream.requests.at(-1);
  const body = '{ "model":"gpt-4o",  "seed": 12345678901234567890, "messages": [] }';
  await proxy.post(body);
  expect(sent().headers['content-length']).toBe(String(body.length));
  const streamed = await (await proxy.post({ model: 'dear', stream: true })).text();
  const asked = { max_tokens: 985, stream_options: { include_usage: true } };
  expect(sent().body).toEqual({ model: 'dear', messages: HELLO, stream: true, ...asked });
  expect(streamed).not.toContain('usage');
});

test('several replies to one request share the room that is left', async () => {
  const proxy = await openProxy(talker, { budgetUsd: 0.01 });
  await proxy.post({ n: 4, max_completion_tokens: 900 });
  expect(proxy.upstream.requests[0].body.max_completion_tokens).toBeLessThan(250);
});

test('a cap never falls to the thinking budget', async () => {
  const proxy = await openProxy(talker, { budgetUsd: 0.01 });
  const thinking = { type: 'enabled', budget_tokens: 3000 };
  await expect(proxy.agent({ api: 'messages' }).run({ max_tokens: 4000, thinking })).rejects.toThrow('(budget)');
  expect(proxy.upstream.requests).toEqual([]);
});

test('an edit deep in the history is counted', async () => {
  const proxy = await openProxy((_request, index) => (index === 0 ? { calls: [['get_order', {}]] } : { text: 'Hi.' }), {
    budgetUsd: 0.02,
  });
  const agent = proxy.agent({
    result: () => Object.assign(agent.history[0], { content: 'word '.repeat(20_000) }).role,
  });
  await expect(agent.run()).rejects.toThrow('(budget)');
});

test('a model with no price is refused, even if an audit priced it as another', async () => {
  const proxy = await openProxy(talker, { guards: 'pricedAs: gpt-4o-mini' });
  expect(proxy.gaps).toContainEqual(expect.stringContaining('only for audits'));
  await expect(proxy.agent().run({ model: 'mystery' })).rejects.toThrow('--price mystery=INPUT,OUTPUT');
  expect(proxy.upstream.requests).toEqual([]);
});

test.each(EVERY_WAY.filter(({ stream }) => stream))('a cut $api stream fails, and its money is held', async (way) => {
  const said = { text: 'One moment.', calls: [['refund', {}]] };
  const proxy = await openProxy((request) => ({
    raw: { body: speak(said, request).slice(0, way.api === 'responses' ? -1 : -3) },
  }));
  const agent = proxy.agent(way);
  await expect(agent.run()).rejects.toThrow('ended before it was whole');
  expect(agent.ran).toEqual([]);
  expect(proxy.spending.ledger.held).toBeGreaterThan(0);
});

test('an upstream that stalls gives a 504', async () => {
  const proxy = await openProxy(() => new Promise(() => {}), { stallMs: 50 });
  expect((await proxy.post({})).status).toBe(504);
  expect(proxy.spending.ledger.held).toBe(proxy.eventsOf('model-called')[0].reserved.cost);
});

test('an upstream that refuses, or is not there, costs nothing, and the retry is the same run', async () => {
  const proxy = await openProxy(() => ({ raw: { status: 429, error: 'Slow down.', headers: { 'retry-after': '7' } } }));
  const refused = await proxy.post({}, { headers: { connection: 'close' } });
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '7']);
  expect(await refused.json()).toEqual({ error: { message: 'Slow down.' } });
  await proxy.upstream.close();
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect((await proxy.post({})).status).toBe(502);
  expect(proxy.spending.ledger).toMatchObject({ cost: 0, held: 0 });
  expect(proxy.eventsOf('run-started')).toHaveLength(1);
});

test('a client that hangs up ends the call upstream, and frees the queue', async () => {
  const proxy = await openProxy(
    (request, index) => (index > 0 ? talker(request) : { raw: { text: 'So ', ending: 'stall' } }),
    {
      budgetUsd: 0.1,
    },
  );
  const first = await proxy.post({ stream: true });
  const queued = proxy.post({});
  await first.body.cancel();
  expect((await queued).status).toBe(200);
  await vi.waitFor(() => expect(proxy.upstream.requests[0].aborted).toBe(true));
  expect(proxy.spending.ledger.held).toBeGreaterThan(0);
});

test('an image is allowed for before its bill, and does not inflate the text that follows it', async () => {
  const proxy = await openProxy((_request, index) =>
    index === 0 ? { calls: [['get_order', {}]], usage: { input: 1500, output: 20 } } : { text: 'Hi.' },
  );
  const task = [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }];
  await proxy.agent({ task, result: () => 'word '.repeat(2000) }).run();
  const [first, second] = proxy.eventsOf('turn-wanted').map(({ input }) => input.ceiling);
  expect(first).toBeGreaterThan(1500);
  expect(second).toBeGreaterThan(3500);
  expect(second).toBeLessThan(5000);
});

test('a person is told when a reply is cut short for the budget, and not when its own cap did it', async () => {
  const proxy = await openProxy(() => ({ raw: { text: 'So far', finish: 'length' } }), { budgetUsd: 0.01 });
  await (await proxy.post({ stream: true, max_tokens: 100 })).text();
  expect(proxy.warnings).toEqual([]);
  await (await proxy.post({ stream: true })).text();
  expect(proxy.warnings).toEqual([expect.stringContaining('cut short')]);
});

test("OpenRouter's fee and the upstream's cost are charged together", async () => {
  const costs = { cost: 0.001, is_byok: true, cost_details: { upstream_inference_cost: 0.02 } };
  const usage = { prompt_tokens: 8, completion_tokens: 2, ...costs };
  const proxy = await openProxy(() => ({ raw: { body: { choices: [{ message: { content: 'Hi.' } }], usage } } }));
  await proxy.post({});
  expect(proxy.spending.ledger.cost).toBe(21e6);
});
