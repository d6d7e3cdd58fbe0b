import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits';
import { readLog } from '.';
import { fileOf, healthyRun, jsonl, read } from './testing/logs';

const RUNS = [healthyRun({ id: 'a' }), healthyRun({ id: '夜班' }), healthyRun()];
const pretty = (value) => JSON.stringify(value, null, 2);
const [FIRST, SECOND] = RUNS.map((run) => JSON.stringify(run));

test.each([
  ['JSONL', jsonl(...RUNS)],
  ['JSONL from Windows', `\ufeff${jsonl(...RUNS).replaceAll('\n', '\r\n\r\n')}\r\n`],
  ['one array', JSON.stringify(RUNS)],
  ['a pretty array with a byte order mark', `\ufeff${pretty(RUNS)}`],
  ['pretty objects in a row', RUNS.map(pretty).join('\n')],
  ['a wrapped list', pretty({ night: 'Monday', runs: RUNS })],
  ['gzip', gzipSync(jsonl(...RUNS))],
])('reads many runs from %s, in order and with their own ids', async (_layout, content) => {
  const { runs, problems } = await read(content);
  expect({ ids: runs.map(({ id }) => id), problems }).toEqual({ ids: ['a', '夜班', 'log#3'], problems: [] });
});

test('each list of messages is a run of its own', async () => {
  const { messages } = healthyRun();
  for (const content of [jsonl(messages, messages), pretty([messages, messages])]) {
    expect((await read(content)).runs.map((run) => run.messages.length)).toEqual([4, 4]);
  }
});

test.each([
  ['a broken line', `${FIRST}\n{"id": "x", oops}\n${SECOND}`, 2, /line 2: it is not JSON/],
  ['a broken first line', `{"id": "x",\n${FIRST}\n${SECOND}`, 2, /line 1: it is not JSON/],
  ['a last line cut short', `${FIRST}\n${SECOND.slice(0, 40)}`, 1, /line 2: it is not JSON, or is cut short/],
  ['an array cut short', `[${FIRST},${SECOND.slice(0, 40)}`, 1, /line 1: the JSON is cut short/],
  ['a fault in an array', `[\n${FIRST},\noops,\n${SECOND}]`, 1, /line 3: .*nothing after it is read/],
  ['a stranger among runs', `${FIRST}\n{"level":"info"}\n${SECOND}`, 2, /line 2: it is not a run/],
  [
    'bytes that are not UTF-8 like the rest',
    Buffer.from(`\xef\xbb\xbf${FIRST}\n"\xff"\n${FIRST}`, 'latin1'),
    2,
    /line 2: it is not UTF-8/,
  ],
  ['deep nesting', `${FIRST}\n${'['.repeat(9000)}${']'.repeat(9000)}`, 1, /line 2: it is nested over/],
  ['a list that is not of runs', { results: [{ score: 1 }], ...RUNS[0] }, 1, /item 1: it is not a run/],
  ['an unread message', { messages: [...RUNS[0].messages, { speaker: 'x' }] }, 1, /message 5: it is not a message/],
  ['an unknown role', { messages: [...RUNS[0].messages, { role: 'narrator' }] }, 1, /message 5: role/],
])('names %s and reads the rest', async (_fault, content, count, problem) => {
  const { runs, problems } = await read(content);
  expect(runs).toHaveLength(count);
  expect(problems).toEqual([expect.stringMatching(problem)]);
});

test('reads Windows-1252, though it shows only far into the log', async () => {
  const { runs, notes } = await read(
    Buffer.from(`${FIRST}\n`.repeat(2000) + jsonl(healthyRun({ id: 'caf\xe9 \x80' })), 'latin1'),
  );
  expect(runs.at(-1).id).toBe('café €');
  expect(notes).toEqual(['log is not UTF-8, and was read as windows-1252.']);
});

test('says what it leaves out', async () => {
  const messages = [{ role: 'user', content: [{ type: 'image_url', image_url: {} }] }, ...RUNS[0].messages];
  expect((await read(messages)).notes).toEqual(['log: left out content of the type "image_url" (1 time).']);
});

test.each([
  ['', /log is empty/],
  ['time,level\n1,info\n'.repeat(500), /not in a known format.*OpenAI Chat.*Langfuse.*Claude Code/],
  ['{"name": "a package"}', /not in a known format/],
  ['{"messages": []}', /not in a known format/],
  [gzipSync(FIRST).subarray(0, 20), /cannot be read/],
])('refuses file %# with its cause', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('refuses a file past the limit, packed or not, before it gives any run', async () => {
  const huge = { name: 'log', size: LIMITS.logBytes + 1, stream: () => fileOf(FIRST).stream() };
  await expect(readLog(huge).next()).rejects.toThrow('log is larger than the limit of 200 MB.');
  const bomb = Buffer.concat(Array(21).fill(gzipSync(`${FIRST}\n`.padEnd(LIMITS.logBytes / 20))));
  await expect(readLog(fileOf(bomb)).next()).rejects.toThrow('log, unpacked, is larger than the limit of 200 MB.');
}, 30_000);

test('gives the first runs of one long array before it has read the last', async () => {
  let share = 0;
  for await (const entry of readLog(fileOf(Array(900).fill({ ...RUNS[0], notes: ' '.repeat(10_000) })))) {
    if (entry.kind === 'run') break;
    share = entry.share;
  }
  expect(share).toBeLessThan(0.5);
});
