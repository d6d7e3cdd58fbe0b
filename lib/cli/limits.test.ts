// The limits, through the whole command and with its heap capped, so that a blow-up ends it.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { healthyRun, jsonl } from '../audit/importers/testing/logs';
import { LIMITS, MEGABYTE } from '../core/limits';
import { builtCommand, lookUp } from './testing/command';

const { spawned, read, write } = builtCommand();
const capped = (megabytes, args) => spawned(args, { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
const refusal = (words) => ({ code: 2, stderr: expect.stringContaining(words) });

describe('under a cap on memory', { timeout: 60_000 }, () => {
  test('a scenario runs at 5 MB, and is refused past it', async () => {
    const run = (bytes) =>
      capped(256, ['run', write('a.yaml', 'task: Say hello.\nsystem: '.padEnd(bytes, 'Be brief. ')), '--json']);
    expect(JSON.parse((await run(LIMITS.scenarioBytes)).stdout)).toMatchObject({ stoppedBy: 'budget' });
    expect(await run(LIMITS.scenarioBytes + 1)).toMatchObject(refusal('limit of 5 MB'));
  });

  test('a small file or link that unpacks into gigabytes is refused', async () => {
    const aliases = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`);
    const file = write('aliases.yaml', `a0: &a0 text\n${aliases.join('')}`);
    expect(await capped(64, ['run', file])).toMatchObject(refusal('limit of 5 MB'));
    const data = gzipSync(Buffer.alloc(80 * MEGABYTE, 32)).toString('base64url');
    const link = `https://example.test/#r1.${data.length}.${data}`;
    expect(await capped(64, ['run', link])).toMatchObject(refusal('limit of 5 MB'));
  });

  test.each([
    [LIMITS.resultBytes, 'ok'],
    [LIMITS.resultBytes + 1, 'error'],
  ])('a tool result of %i bytes ends as %s', async (bytes, outcome) => {
    // Copies are joined by line ends. A scenario is too small to hold the result written out.
    const copies = [3, 4, 5, 6, 7, 8, 9, 10, 11].find((count) => (bytes + 1) % count === 0);
    const result = ''.padEnd((bytes + 1) / copies - 1, 'a row ');
    const tools = [{ ...lookUp, responses: [{ result, copies }] }];
    await capped(256, [
      'run',
      write('big.json', { task: 'Look at order A-1.', tools }),
      '--log',
      'big.jsonl',
      '--force',
    ]);
    const events = read('big.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const finished = events.find(({ type }) => type === 'call-finished');
    expect(finished.outcome).toBe(outcome);
    if (outcome === 'ok') expect(finished.text.length).toBe(bytes);
    else expect(finished.text).toContain('limit of 10 MB');
    expect(events.at(-1).type).toBe('run-ended');
  });

  test('a log is audited at 200 MB, and is refused past it', async () => {
    const line = `${jsonl(healthyRun({ id: 'fine' }))
      .trim()
      .padEnd(MEGABYTE - 1)}\n`;
    const audit = (bytes) => capped(128, ['audit', write('log.jsonl', Buffer.alloc(bytes, line)), '--json']);
    expect((await audit(LIMITS.logBytes)).stdout.trim().split('\n')).toHaveLength(200);
    expect(await audit(LIMITS.logBytes + 1)).toMatchObject(refusal('limit of 200 MB'));
  });
});
