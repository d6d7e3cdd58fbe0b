import { did, hash, jitter, NAMES, rounds } from './trace';

const EDITS = [
  'pool = Pool(8)',
  'cache = lru_cache(fn)',
  'rows = np.asarray(rows)',
  'index = build_index(keys)',
  'buf = bytearray(size)',
  'use_simd(True)',
  'batch(rows, 512)',
  'seen = set(seen)',
  'del copy_of_rows',
  'heap = heapify(q)',
  'mmap(path)',
  'prefetch(next_block)',
];

/** Healthy runs whose tools and numbers have no telling names. */
export const UNLABELLED_HEALTHY = {
  'edits by an oddly named tool, each timed': [
    'Make the import faster.',
    EDITS.map((code, n) => [
      did('hotfix', { file: 'load.py', code }, '1 hunk'),
      did('profile', {}, { name: 'import', duration_ms: 900 - n * 60 + jitter(n, 40) }),
    ]),
  ],
  'a sweep of named options, timed': [
    'Which codec is fastest?',
    rounds(12, (n) => did('bench', { codec: NAMES[n] }, { elapsed_ms: 100 + jitter(n, 400) })),
  ],
  'a harvest that is counted every fifth step': [
    'Fill the barn with 6 bales.',
    rounds(6, (n) => [
      did('walk', { to: 'field' }, 'You are in the field.'),
      did('cut', {}, 'You cut hay.'),
      did('walk', { to: 'barn' }, 'You are in the barn.'),
      did('stack', {}, `The barn holds ${n + 1} bales.`),
    ]),
  ],
  'cells filled by a tool that says nothing': [
    'Enter the budget.',
    rounds(16, (n) => did('cell', { at: `B${n + 2}`, value: 100 + jitter(n, 900) }, '')),
  ],
  'a poll with no pause and a flag': [
    'Wait for the render.',
    rounds(9, () => did('operation', { name: 'op-7' }, { name: 'op-7', done: false })),
    did('operation', { name: 'op-7' }, { done: true }),
  ],
  'a rebase': [
    'Finish the rebase.',
    rounds(9, (n) => [
      did('sh', { cmd: 'git checkout --theirs lock.json' }, 'Updated 1 path from the index'),
      did('sh', { cmd: 'git add lock.json' }, ''),
      did(
        'sh',
        { cmd: 'git rebase --continue' },
        `Rebasing (${n + 2}/11)\nCONFLICT (content): Merge conflict in lock.json\nerror: could not apply ${hash(n).slice(0, 7)}`,
      ),
    ]),
  ],
  'a level that climbs by one': [
    'Train the model.',
    rounds(16, (n) =>
      did('job', { id: 't' }, `Trainer is alive, currently on epoch ${n + 1}, nothing unusual to report`),
    ),
  ],
  'a stream of readings': [
    'Export the sensor data.',
    rounds(16, (n) => did('next_chunk', {}, { values: rounds(6, (k) => jitter(n * 6 + k, 900) / 10) })),
  ],
  'a watch on a schedule, in Chinese': [
    '每隔5分钟查一次库存，持续1小时。',
    rounds(12, () => did('库存', { sku: 'A' }, { 数量: 0 })),
  ],
  'a report that is missing until its promised time': [
    'Get the report.',
    did('export', {}, 'Export queued; expected within 5 minutes.'),
    rounds(9, () => [
      did('sleep', { seconds: 30 }, 'ok'),
      did('download', { id: 'r1' }, '404 Not Found: report does not exist'),
    ]),
    did('download', { id: 'r1' }, 'a,b'),
  ],
  'a backoff inside the command': [
    'Fetch it.',
    rounds(7, (n) =>
      did('sh', { cmd: `sleep ${2 ** n}; curl api/x` }, 'Error 503 Service Unavailable, try again later'),
    ),
    did('sh', { cmd: 'sleep 128; curl api/x' }, '{"x":1}'),
  ],
  'eight different fixes for one failure': [
    'Fix it.',
    EDITS.slice(0, 8).map((code) => [
      did('edit_file', { path: 'a.py', code }, 'Edited'),
      did('run_tests', {}, 'FAILED test_a: AssertionError'),
    ]),
    did('run_tests', {}, 'passed'),
  ],
  'one search in each of many tools': [
    'Find the contract.',
    NAMES.slice(0, 10).map((w) => did(`search_${w}`, { query: 'Acme contract' }, 'No results')),
    did('search_x', { query: 'Acme contract' }, 'contract.pdf'),
  ],
  'one search in each of many channels': [
    'Find the decision.',
    rounds(12, (n) =>
      did('search', { query: 'pricing decision Q3', channel: `#${NAMES[n]}-${NAMES[n + 9]}` }, { matches: [] }),
    ),
  ],
  'blind presses that the user counted': ['Skip ahead 14 slides.', rounds(14, () => did('key', { k: 'Right' }, 'ok'))],
  'a scroll and a look in turn': [
    'Go to the foot.',
    rounds(12, (n) => [
      did('computer', { action: 'scroll', dy: 600 }, 'done'),
      did('computer', { action: 'screenshot' }, `Ledger, showing rows ${n * 20 + 1}-${n * 20 + 20}`),
    ]),
  ],
  'a count that grows beside one that jitters': [
    'Wait for it.',
    rounds(16, (n) =>
      did('index_stats', {}, { docs: 1000 + n * 3100 + jitter(n, 500), heap_mb: 400 + jitter(n, 90), node: 'a' }),
    ),
  ],
};
