import { describe, expect, test } from 'vitest';
import { createSandbox } from './sandbox';
import { builtSandbox } from './testing/built-sandbox';

const startSandbox = builtSandbox();
const run = (code, signal?) => createSandbox(startSandbox)({ code, arguments: { id: '订单 A-1' } }, signal);

test.each([
  ['return args.id', '订单 A-1'],
  ['return { id: args.id, at: new Date(0) } // a comment', '{"id":"订单 A-1","at":"1970-01-01T00:00:00.000Z"}'],
  ['return await Promise.resolve(null)', 'null'],
  ['return "a\\0b"', 'a\0b'],
  ['const sum = (n) => (n ? n + sum(n - 1) : 0); return sum(100)', '5050'],
  [
    'return [typeof fetch, typeof XMLHttpRequest, typeof require, typeof process, typeof setTimeout].join()',
    'undefined,undefined,undefined,undefined,undefined',
  ],
])('%s gives its result', async (code, text) => expect(await run(code)).toEqual({ outcome: 'ok', text, logs: [] }));

test.each([
  ['return args', '{"id":1234567890123456789,"atoms":6.02e+23}'],
  ['return [typeof args.id, args.id + 1n]', '["bigint",1234567890123456790]'],
  ['return JSON.stringify([args.id]).length', '21'],
  ['throw { missing: args.id }', '{"missing":1234567890123456789}'],
])('%s keeps every digit', async (code, text) => {
  const job = { code, arguments: { id: 1234567890123456789n, atoms: 6.02e23 } };
  expect(await createSandbox(startSandbox)(job)).toMatchObject({ text });
});

describe.concurrent('code fails its own call when it', () => {
  test.for([
    ['throws an error', '\nthrow new RangeError("No such order.")', /^RangeError: No such order\. \(line 2\)$/],
    ['throws a text', 'throw "No such order."', /^No such order\.$/],
    ['throws an object', 'throw { code: "not_found" }', /^\{"code":"not_found"}$/],
    ['throws null', 'throw null', /^null$/],
    ['is not JavaScript', '\n\nreturn )', /^SyntaxError: .*\(line 3\)$/],
    ['loops', 'for (;;);', /more than its limit of 3 s/],
    ['is stuck in a built-in', 'return /(a+)+$/.test("a".repeat(60) + "b")', /more than its limit of 3 s/],
    ['recurses', 'const again = () => again() + 1; return again()', /ran out of stack/],
    ['nests without end', 'return JSON.parse("[".repeat(1e6))', /ran out of stack/],
    ['eats memory', 'const all = []; for (;;) all.push(new Uint8Array(1e7))', /limit of 128 MB of memory/],
    ['eats it in small bites', 'const all = []; for (;;) all.push(new Uint8Array(2000))', /limit of 128 MB of memory/],
    ['asks for too much at once', 'return "x".repeat(2 ** 29)', /limit of 128 MB of memory/],
    ['returns too much', 'return "x".repeat(11 * 2 ** 20)', /larger than the limit of 10 MB/],
    ['returns too many bytes', 'return "订".repeat(3.5 * 2 ** 20)', /larger than the limit of 10 MB/],
    ['returns a circle', 'args.self = args; return args', /cannot be written as JSON: circular/],
    ['returns a function', 'return { run() {} }', /cannot be written as JSON: it holds a function/],
    ['returns a Map', 'return new Map([[1, 2]])', /it holds a Map/],
    ['returns nothing', 'function run() { return 1 }', /returned nothing/],
    ['never settles', 'await new Promise(() => {})', /can never settle/],
  ])('%s', async ([, code, message], { expect }) => {
    expect(await run(code)).toMatchObject({ outcome: 'error', text: expect.stringMatching(message) });
  });
});

test('a call leaves nothing for the next', async () => {
  const runNext = createSandbox(startSandbox);
  const job = { code: 'globalThis.count = (globalThis.count ?? 0) + 1; return count', arguments: {} };
  expect((await Promise.all([runNext(job), runNext(job)])).map(({ text }) => text)).toEqual(['1', '1']);
});

test.each([
  ['was stopped in a loop', 'for (;;);'],
  ['filled its memory', 'const all = []; for (;;) all.push(new Uint8Array(1e7))'],
  ['spoilt the built-ins', 'JSON.stringify = JSON.parse = String.prototype.repeat = null; return 1'],
])('the next call is sound after one that %s', async (_, code) => {
  await run(code, AbortSignal.timeout(300));
  expect((await run('return ["a".repeat(2)]')).text).toBe('["aa"]');
});

test('the log is kept apart from the result, and is bounded', async () => {
  const { text, logs } = await run('for (let n = 0; n < 500; n++) console.log("at", { n }); return "done"');
  expect([text, logs.length, logs[0], logs.at(-1)]).toEqual(['done', 101, 'at {"n":0}', '(Later lines are left out.)']);
});

test('a signal ends a loop', async () => {
  expect((await run('for (;;);', AbortSignal.timeout(200))).text).toBe('The code was stopped.');
});
