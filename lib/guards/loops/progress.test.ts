import { expect, test } from 'vitest';
import { did, hash, NAMES, pick, rounds, stopIn } from './testing/trace';

const word = (n) => `${pick(NAMES, n)}${pick(NAMES, Math.floor(n / NAMES.length))}`;
const meter = (n) => `Turn ${n + 1} of the session has cost $0.${101 + 7 * n}.\n`;
const code = (n) =>
  `def solve(rows):\n    ${word(n)} = sorted(rows, key=len, reverse=True)\n    return [row for row in ${word(n)} if row]`;
const reading = (n) =>
  did('read_file', { path: `${word(n)}.py` }, rounds(4, (line) => word(100 + 4 * n + line)).join('\n'));
const withRemark = (text, [reply, result]) => [{ ...reply, text }, result];

test.each([
  ['failures under a running counter', rounds(12, (n) => did('run', { line: 'ls' }, `${meter(n)}Parsing failed.`))],
  [
    'a patch that is reverted and made again',
    rounds(8, () => [did('apply_patch', { patch: code(0) }, 'Applied.'), did('sh', { line: 'git checkout a.py' }, '')]),
  ],
  ['new code that always gets the same score', rounds(70, (n) => did('edit', { code: code(n) }, 'Saved. Score: 12'))],
  [
    'unreadable arguments that break further on each time',
    rounds(12, (n) =>
      did('write', `{"text": "${word(n)}`, `Error: cannot parse the arguments at column ${40 + 8 * n}`),
    ),
  ],
  [
    'a new cursor over the same rows',
    rounds(12, (n) => did('list', { cursor: hash(n) }, { rows: ['ash', 'elm'], next_cursor: hash(n + 1) })),
  ],
  [
    'guessing at names without end',
    rounds(70, (n) => did('sh', { line: `cat ${word(n)}` }, `cat: ${word(n)}: No such file or directory`)),
  ],
  ['a wait that never ends', rounds(60, () => did('job', { id: 'a', backoff_ms: 30_000 }, 'Nothing to report'))],
])('%s is stopped', (_name, steps) => {
  expect(stopIn(['Do the work.', steps])).toBeDefined();
});

test.each([
  ['searches for one name after another', rounds(90, (n) => did('grep', { pattern: word(n) }, 'No matches found'))],
  [
    'the same in a shell, which exits with 1',
    rounds(90, (n) => did('sh', { line: `grep -rn ${word(n)} src lib app test docs` }, { stdout: '', exitCode: 1 })),
  ],
  ['the same by a query', rounds(30, (n) => did('search_code', { query: `use${word(n).toUpperCase()}` }, []))],
  [
    'ids that differ in their last digit',
    rounds(9, (n) => did('delete', { in: 'a', id: `123456789012345678${n}` }, 'ok')),
  ],
  [
    'a silent edit and a check of one file after another',
    rounds(70, (n) => [
      did('sh', { line: `sed -i '1i # Licence: see the notice' src/${word(n)}.py` }, ''),
      did('sh', { line: `python -m py_compile src/${word(n)}.py && echo OK` }, 'OK'),
    ]),
  ],
  [
    'finding out which programs are installed',
    rounds(20, (n) => did('sh', { line: `${word(n)} --version` }, `sh: ${word(n)}: command not found`)),
  ],
  ['one new file after another', rounds(90, (n) => did('write_file', { path: word(n), text: code(n) }, 'Saved.'))],
  ['new code whose score keeps rising', rounds(70, (n) => did('edit', { code: code(n) }, `Saved. Score: ${3 * n}`))],
  ['a wait named by any duration', rounds(20, () => did('job', { id: 'a', hold: '30s' }, 'Nothing to report'))],
])('%s is not stopped', (_name, steps) => {
  expect(stopIn(['Do the work.', steps])).toBeUndefined();
});

test('the more that a run has achieved, the later the same loop stops it', () => {
  const loop = rounds(40, () => did('get', { id: 'a' }, 'Nothing new'));
  const stepsOfLoop = (gains) => stopIn(['Do the work.', rounds(gains, reading), loop]).step - gains;
  expect([0, 10, 60].map(stepsOfLoop)).toEqual([5, 10, 15]);
});

test('a model that reasons about a failure gets more retries than one that repeats itself', () => {
  const retry = (remark) =>
    withRemark(`Perhaps the ${remark} setting is what is wrong.`, did('run', {}, 'Error: bad form'));
  const stopOf = (remarkAt) => stopIn(['Do the work.', rounds(5, reading), rounds(90, (n) => retry(remarkAt(n)))]).step;
  expect(stopOf(word)).toBeGreaterThan(stopOf(() => 'same') + 10);
});
