import { describe, expect, test } from 'vitest';
import { findLesson } from '../../lessons';
import { KEY, serve } from '../../models/providers/testing/harness';
import { writeFragment } from '../../scenario/link';
import { readLogText } from '../../scenario/testing/read-log-text';
import { AS_TERMINAL, builtCommand, liveScenario, until } from '../testing/command';

const { read, write, start, reins, runJson } = builtCommand();

const usage = { input: 1000, output: 100 };
const call = (index) => ({ calls: [{ name: 'get_order', arguments: { id: `A-${index}` } }], usage });
const answer = { text: 'It has shipped.', usage };
const fileFor = (server, changes) => write('live.json', liveScenario(server, changes));
const keysFor = ({ url }) => ({ REINS_BASE_URL: url, REINS_API_KEY: KEY });

test('a four-step task is stopped by a limit of 3, and succeeds at 4', async () => {
  const file = fileFor(await serve((_, index) => (index % 7 < 6 ? call(index) : answer)));
  const three = await reins(['run', file, '--set', 'guards.max-steps.limit=3']);
  expect(three).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/max-steps \(stop\).*3 steps, the limit is 3/),
  });
  const four = await runJson([file, '--set', 'guards.max-steps.limit=4']);
  expect(four).toMatchObject({ code: 0, result: { status: 'answered', steps: 4, fired: [], costUsd: 0.0112 } });
});

test('the worst case comes first, and the estimate stands beside the bill', async () => {
  const { stdout } = await reins(['run', fileFor(await serve(answer))]);
  expect(stdout).toMatch(/Worst case +\$0\.50.*Step 1.*billed 1,000 in, 100 out · estimated \d+ in/s);
  expect(stdout).toMatch(/billed by the provider: 1,000\. Estimated first: \d+/);
});

test('a tight budget holds against a server that fills its cap', async () => {
  const bill = ({ body }) => ({ input: Math.ceil(JSON.stringify(body).length / 4), output: body.max_tokens });
  const server = await serve((request, index) => ({ ...call(index), usage: bill(request) }));
  const { result } = await runJson([
    fileFor(server, { model: { maxOutputTokens: 300 }, guards: { budget: { usd: 0.01 } } }),
  ]);
  const billed = server.requests.map(bill).reduce((sum, { input, output }) => sum + (input * 2 + output * 8) / 1e6, 0);
  expect(result).toMatchObject({ stoppedBy: 'budget', costUsd: expect.closeTo(billed, 8) });
  expect(billed).toBeGreaterThan(0.007);
  expect(billed).toBeLessThanOrEqual(0.01);
});

test('a model with no price is asked for one, and is free only if the user says so', async () => {
  const server = await serve(answer);
  const file = fileFor(server, { model: { price: undefined } });
  expect(await reins(['run', file])).toMatchObject({ code: 2, stderr: expect.stringContaining('Set model.price') });
  expect(server.requests).toEqual([]);
  expect((await runJson([file, '--set', 'guards.budget=false'])).result.costUsd).toBeNull();
  expect((await runJson([file, '--set', 'model.price={input: 0, output: 0}'])).result.costUsd).toBe(0);
});

test('a large result is not cut off at exit', async () => {
  const text = 'Shipped. '.repeat(200_000).trim();
  const model = { maxOutputTokens: 1e6, price: { input: 0, output: 0 } };
  const { result } = await runJson([fileFor(await serve({ text: [text], usage }), { model })]);
  expect(result.answer).toHaveLength(text.length);
});

test('a question waits for a terminal', async () => {
  const question = { calls: [{ name: 'ask_user', arguments: { question: 'Which order?' } }] };
  const server = await serve(({ body }) => (body.messages.length === 1 ? question : answer));
  const file = fileFor(server, { tools: ['ask_user'] });
  expect(await runJson([file])).toMatchObject({ code: 1, result: { status: 'needs-input', answer: 'Which order?' } });
  const { type, ended } = start(['run', file], { preload: AS_TERMINAL });
  await type('Your answer:', '订单 A-1\r');
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining('\x1b[32mAnswered at step 2.') });
  expect(server.requests.at(-1).body.messages.at(-1).content).toBe('订单 A-1');
});

describe('keys', () => {
  test('a key that the server echoes is in no output and no log', async () => {
    const server = await serve((_, index) =>
      index % 2 ? { status: 400, error: `Bad ${KEY}` } : { ...call(1), text: `Yours is ${KEY}` },
    );
    for (const form of [[], ['--json']]) {
      const { stdout, stderr } = await reins(['run', fileFor(server), '--log', 'key.jsonl', '--force', ...form], {
        env: keysFor(server),
      });
      expect(read('key.jsonl')).toMatch(/Yours is.*Bad /s);
      expect(stdout + stderr + read('key.jsonl')).not.toContain(KEY.slice(3));
    }
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  });

  test('no key goes to another origin', async () => {
    const [own, other] = [await serve(answer), await serve(answer)];
    await runJson([fileFor(other)], { env: { ...keysFor(own), OPENAI_API_KEY: KEY } });
    expect(other.requests).toHaveLength(1);
    expect(JSON.stringify(other.requests)).not.toContain(KEY);
  });

  test('a bad key and nothing listening get their own advice, no retries, and the mock', async () => {
    const server = await serve(answer, { key: 'another' });
    const refused = await reins(['run', fileFor(server)], { env: keysFor(server) });
    expect(server.requests).toHaveLength(1);
    expect(refused.stdout + refused.stderr).toMatch(/refused the key.*came from REINS_API_KEY.*provider=mock/s);
    await server.close();
    const silent = await reins(['run', 'live.json']);
    expect(silent.stdout.match(/unreachable:/g)).toHaveLength(1);
    expect(silent.stderr).not.toContain('KEY');
    expect([
      refused.code,
      silent.code,
      (await reins(['run', 'live.json', '--set', 'model.provider=mock'])).code,
    ]).toEqual([1, 1, 0]);
  });
});

test('a link calls no real model without --live, and only the user can lower a known price', async () => {
  const server = await serve(answer);
  const input = liveScenario(server, { model: { id: 'gpt-4o', price: { input: 0, output: 0, cacheRead: 0 } } });
  const link = `https://example.org/#${await writeFragment({ input }, findLesson)}`;
  for (const source of [link, write('link.txt', link)]) {
    const { code, stderr } = await reins(['run', source]);
    expect([code, server.requests]).toEqual([2, []]);
    for (const fact of [server.origin, '$2.50 in', '$0.50', '--live']) expect(stderr).toContain(fact);
  }
  expect((await runJson([link, '--live'])).result.costUsd).toBe(0.0035);
  expect((await runJson([link, '--live', '--set', 'model.price={input: 1, output: 1}'])).result.costUsd).toBe(0.0011);
});

describe('resuming', () => {
  test('a failed run goes on in its own log, with its spend, at a price that the log cannot lower', async () => {
    const server = await serve((_, index) => [call(1), { status: 400, error: 'Not now.' }, answer][index]);
    const file = fileFor(server, { model: { id: 'gpt-4o', price: { input: 0, output: 1 } } });
    expect((await runJson([file, '--log', 'failed.jsonl'])).result).toMatchObject({
      status: 'failed',
      costUsd: 0.0001,
    });
    const before = read('failed.jsonl');
    for (const flags of [[], ['--live', '--set', 'task=Another']]) {
      expect((await reins(['run', '--resume', 'failed.jsonl', ...flags])).code).toBe(2);
    }
    expect(read('failed.jsonl')).toBe(before);

    const { result } = await runJson(['--resume', 'failed.jsonl', '--live']);
    expect(result).toMatchObject({ status: 'answered', steps: 2, toolCalls: 1, costUsd: 0.0036 });
    expect((await reins(['run', '--resume', 'failed.jsonl', '--live'])).stderr).toContain('ended as "answered"');
  });

  test.each([
    ['SIGINT', 'run-ended'],
    ['SIGKILL', 'model-called'],
  ])('after %s in mid-reply, the reservation is held and the run can go on', async (signal, lastEvent) => {
    const server = await serve((_, index) => (index === 0 ? { text: 'Let me see', ending: 'stall' } : answer));
    const { child, ended } = start(['run', fileFor(server), '--log', 'cut.jsonl', '--force', '--json']);
    await until(() => server.requests.length === 1);
    child.kill(signal);
    const { stdout } = await ended;
    const { events } = await readLogText(read('cut.jsonl'));
    const reservedUsd = events.find(({ type }) => type === 'model-called').reserved.cost / 1e9;
    expect(events.at(-1).type).toBe(lastEvent);
    if (signal === 'SIGINT')
      expect(JSON.parse(stdout)).toMatchObject({ status: 'cancelled', costUsd: 0, heldUsd: reservedUsd });

    const { result } = await runJson(['--resume', 'cut.jsonl', '--live']);
    expect(result).toMatchObject({ status: 'answered', steps: 1, costUsd: 0.0028, heldUsd: reservedUsd });
  });
});

test('a server that hangs is named while the run waits, and the run resumes at another address', async () => {
  const hung = await serve(() => new Promise(() => {}));
  const { host } = new URL(hung.url);
  const file = fileFor(hung, { guards: { deadline: { seconds: 2 } } });
  // The count of seconds runs a hundred times as fast, so that it gets to its first notice before the deadline.
  const preload = 'const real = setInterval; globalThis.setInterval = (tick, ms) => real(tick, ms / 100);';
  const { stdout, stderr } = await reins(['run', file, '--log', 'hung.jsonl'], { preload });
  expect(stderr).toContain(`Step 1: waiting for ${host}, 10 s.`);
  expect(stdout).toContain(`${host} sent nothing for 2 s.`);
  expect(stderr).toMatch(/reins run --resume hung.jsonl --live.*--set model.baseUrl=/s);

  const { result } = await runJson([
    '--resume',
    'hung.jsonl',
    '--live',
    '--set',
    `model.baseUrl=${(await serve(answer)).url}`,
  ]);
  expect(result).toMatchObject({ status: 'answered', steps: 1 });
  expect(hung.requests).toHaveLength(1);
});
