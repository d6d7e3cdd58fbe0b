import { expect, it } from 'vitest';
import { toolSchema } from './schema';
import { createSimulatedTools } from './simulated-tools';

const WORLD = { orders: { 'A-1': { status: 'paid', total: 5 } }, files: { 'src/a.js': 'a + b', 'b.md': '退货 政策' } };

function bench(responses, { seed = 1, timeoutMs = 30_000 } = {}) {
  const world = structuredClone(WORLD);
  const parameters = { type: 'object', properties: { note: { type: 'string' } } };
  const port = createSimulatedTools([toolSchema.parse({ name: 't', parameters, responses })], world, seed);
  let calls = 0;
  const call = (args = {}, tool = 't') =>
    port.run(
      { step: ++calls, call: calls, tool, arguments: args },
      { signal: new AbortController().signal, timeoutMs },
    );
  return { port, call, world };
}

const otherwise = { error: 'no' };

it.each([
  [[], { id: 1 }, '{"ok":true,"arguments":{"id":1}}'],
  [[{ when: { a: { b: 1 } }, result: 'yes' }], { a: { b: 1, c: 2 } }, 'yes'],
  [[{ when: { id: 1 }, result: 'yes' }], { id: '1' }, 't has no response that matches this call.'],
  [[{ result: null }], {}, 'null'],
  [[{ result: { n: '{{n}}', id: 'R-{{$call}}', note: '{{note}}' } }], { n: 2 }, '{"n":2,"id":"R-1"}'],
  [[{ result: '{{a}} {{constructor}}' }], { a: '{{a}} $&' }, '{{a}} $& {{constructor}}'],
  [[{ result: 'row {{$copy}}', copies: 3 }], {}, 'row 1\nrow 2\nrow 3'],
  [
    [{ error: { message: 'No {{id}}', recoverable: false } }],
    { id: 7 },
    '{"error":{"message":"No 7","recoverable":false}}',
  ],
  [[{ read: 'orders/{{id}}' }], { id: 'A-1' }, '{"status":"paid","total":5}'],
  [[{ read: 'orders/{{id}}' }, otherwise], { id: '__proto__' }, 'no'],
  [[{ list: 'files' }], {}, '["src/a.js","b.md"]'],
  [[{ list: 'files/src/' }], {}, '["src/a.js"]'],
  [[{ search: 'files' }], { q: '退货' }, '[{"id":"b.md","excerpt":"退货 政策"}]'],
  [[{ search: 'files' }, otherwise], { q: 'kettle' }, 'no'],
  [[{ edit: 'files/src/a.js', find: 'c', replace: '' }, otherwise], {}, 'no'],
  [[{ whenWorld: { entry: 'files/src/a.js', contains: '+', lacks: '-' }, result: 'yes' }], {}, 'yes'],
  [[{ whenWorld: { entry: 'files/src/a.js', lacks: '+' }, result: 'yes' }, otherwise], {}, 'no'],
])('%j answers %j with %s', async (responses, args, text) => {
  expect((await bench(responses).call(args)).text).toBe(text);
});

it.each([
  [{ write: 'orders/B' }, { path: 'orders/B', after: { x: '$&' } }],
  [
    { update: 'orders/A-1', value: { total: 0 } },
    { path: 'orders/A-1', before: WORLD.orders['A-1'], after: { status: 'paid', total: 0 } },
  ],
  [
    { edit: 'files/src/a.js', find: '+', replace: '{{x}}' },
    { path: 'files/src/a.js', before: 'a + b', after: 'a $& b' },
  ],
  [{ remove: 'files/src/a.js' }, { path: 'files/src/a.js', before: 'a + b' }],
])('%j reports its change, and leaves the scenario alone', async (response, change) => {
  const { call, world } = bench([response]);
  expect((await call({ x: '$&' })).changes).toEqual([change]);
  expect(world).toEqual(WORLD);
});

it.each([
  [{ hang: true }, 30_000, 30_000],
  [{ hang: true }, Number.POSITIVE_INFINITY, 3_600_000],
  [{ latencyMs: 5000 }, 1000, 1000],
])('%j times out after its write has happened', async (response, timeoutMs, ms) => {
  const { call } = bench([{ read: 'orders/B' }, { write: 'orders/B', value: 'made', ...response }], { timeoutMs });
  expect(await call()).toMatchObject({ outcome: 'timeout', ms, changes: [{ after: 'made' }] });
  expect((await call()).text).toBe('made');
});

it('gives an unknown tool a bare error', async () => {
  expect(await bench([]).call({}, 'other')).toMatchObject({ outcome: 'error', text: 'Error' });
});

it.each([
  { result: 'x', copies: 2 ** 40 },
  { result: '订单', copies: 2_000_000 },
  { result: '{{big}}'.repeat(5000) },
  { write: 'files/a', value: '{{big}}'.repeat(11) },
])('refuses a result past the limit: %#', async (response) => {
  const outcome = await bench([response]).call({ big: 'x'.repeat(1_000_000) });
  expect(outcome).toEqual({ outcome: 'error', text: expect.stringContaining('10 MB'), ms: 200 });
});

it('draws its chances from the seed', async () => {
  const luck = async (seed) => {
    const { call } = bench([{ chance: 0.25, error: '0' }, { result: '1' }], { seed });
    return (await Promise.all(Array.from({ length: 400 }, () => call()))).map(({ text }) => text).join('');
  };
  expect(await luck(1)).toBe(await luck(1));
  expect(await luck(1)).not.toBe(await luck(2));
  expect((await luck(1)).replaceAll('1', '').length / 400).toBeCloseTo(0.25, 1);
});

it('restores the world and the place in a sequence from the log', async () => {
  const responses = [{ sequence: [{ write: 'files/c', value: 'kept' }, { result: 'second' }, { read: 'files/c' }] }];
  const resumed = bench(responses);
  resumed.port.restore({ type: 'call-finished', tool: 't', ...(await bench(responses).call()) });
  const texts = [await resumed.call(), await resumed.call(), await resumed.call()].map(({ text }) => text);
  expect(texts).toEqual(['second', 'kept', 'kept']);
});
