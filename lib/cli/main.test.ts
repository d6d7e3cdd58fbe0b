import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LESSONS } from '../lessons';
import { builtCommand, ship, until } from './testing/command';

const { write, start, spawned, reins } = builtCommand();

test.each([
  [['rnu'], 'Did you mean run?'],
  [['run'], 'Name a file, a lesson or a link'],
  [['run', '1', '--jsno'], "unknown option '--jsno'"],
  [['run', '1', '--seed', '1.5'], 'whole number'],
  [['run', '1', '--set', 'guards.max-step.limit=5'], 'Did you mean "max-steps"?'],
  [['run', '1', '--approve', 'cancel_ordr'], 'Did you mean "cancel_order"?'],
  [['run', '1', '--log', 'no/such/folder.jsonl'], 'cannot be written: no such file'],
  [['run', 'missing-ordr'], 'Did you mean "missing-order"?'],
  [['run', '0'], 'The lessons are 1 to'],
  [['run', 'absent.yaml'], 'absent.yaml cannot be read: no such file'],
  [['run', 'https://example.org/#r1.400.abc'], 'This link is incomplete.'],
  [['estimate', 'absent.jsonl.gz'], 'cannot be read: no such file'],
  [['--port', '70000'], 'whole number'],
])('reins %j exits with 2 and its cause', async (args, cause) => {
  expect(await reins(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('an empty standard input is named', async () => {
  expect(await spawned(['estimate', '-'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('holds no requests'),
  });
});

// The other commands are started as processes where their own tests need one.
test.each(['list', 'lint 1'])('reins %s ends by itself, and says the same in a process of its own', async (line) => {
  expect(await spawned(line.split(' '))).toEqual(await reins(line.split(' ')));
});

test('help is no error', async () => {
  expect(await reins(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('estimate') });
});

test('list names every lesson', async () => {
  const lessons = LESSONS.map(({ id, scenario }) => ({ id, name: scenario.name }));
  expect(JSON.parse((await reins(['list', '--json'])).stdout)).toEqual(lessons);
  expect((await reins(['list'])).stdout).toMatch(new RegExp(`1 +${lessons[0].id} +${lessons[0].name}`));
});

test('with no command it serves the page and nothing beside it, and a taken port is named', async () => {
  ship('out/index.html', '<p>The page</p>');
  const { output } = start(['--port', '0']);
  const [address, port] = await until(() => /http:\/\/127\.0\.0\.1:(\d+)\//.exec(output.stdout));
  expect(await (await fetch(address)).text()).toBe('<p>The page</p>');
  const script = 'console.log(1);'.repeat(1000);
  ship('out/page.js', script);
  const packed = await fetch(`${address}page.js`);
  expect([packed.headers.get('content-encoding'), await packed.text()]).toEqual(['gzip', script]);
  for (const other of ['package.json', '..%2fpackage.json', '%'])
    expect((await fetch(address + other)).status).toBe(404);
  expect(await reins(['serve', '--port', port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('using it'),
  });
});

describe('estimate', () => {
  const line = (model, content) =>
    JSON.stringify({ api: 'openai-chat', model, request: { messages: [{ role: 'user', content }] } });
  const objectsIn = ({ stdout }) =>
    stdout
      .trimEnd()
      .split('\n')
      .map((each) => JSON.parse(each));

  test('gives one object a line, in order, from a file, a .gz or standard input', async () => {
    const text = [line('gpt-4o', '订单不存在 '.repeat(20_000)), '', line('no-such-model', 'Hello')].join('\r\n');
    const plain = await reins(['estimate', write('lines.jsonl', text), '--json']);
    const [long, short, ...rest] = objectsIn(plain);
    expect([plain.code, rest]).toEqual([0, []]);
    expect(long.ceiling).toBeGreaterThan(long.input);
    expect(long.usd).toBeCloseTo((long.input * 2.5) / 1e6);
    expect(short).toEqual({ input: expect.any(Number), ceiling: expect.any(Number), usd: null });
    expect(await reins(['estimate', write('lines.jsonl.gz', gzipSync(text)), '--json'])).toEqual(plain);
    expect(await reins(['estimate', '-', '--json'], { input: text })).toEqual(plain);
    expect((await reins(['estimate', 'lines.jsonl'])).stdout).toContain('1 request with no price');
  });

  test('names a bad line, and keeps its place', async () => {
    const input = [line('gpt-4o', 'a'), '{"api":', '{"api":"telex"}', line('gpt-4o', 'b')].join('\n');
    const ended = await reins(['estimate', '-', '--json'], { input });
    expect(ended).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/line 2: it is not JSON.*\n.*line 3: .*api/),
    });
    expect(objectsIn(ended).map((each) => each.line ?? 'ok')).toEqual(['ok', 2, 3, 'ok']);
  });

  test('a .gz that was cut short is not taken for whole', async () => {
    const cut = write('cut.gz', gzipSync(`${line('gpt-4o', 'a')}\n`).subarray(0, -4));
    expect(await reins(['estimate', cut])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('cannot be read'),
    });
  });
});
