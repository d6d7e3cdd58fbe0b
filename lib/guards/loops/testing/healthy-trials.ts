import { did, hash, jitter, NAMES, pick, rounds } from './trace';

const TREES = 'alder ash beech birch cedar elm fir hazel holly larch lime maple oak pine rowan yew'.split(' ');
const HERBS = 'basil borage chervil chives dill fennel hyssop lovage marjoram mint sage sorrel tansy thyme'.split(' ');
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

/** Trying, mending and stepping towards a goal. Each is a task and then a run, model-written and model-labelled. */
export const TRIALS = {
  'lint that shrinks by a line for each edit': [
    'Get the lint clean.',
    rounds(8, (n) => [
      did(
        'bash',
        { cmd: 'ruff .' },
        TREES.slice(n, 8)
          .map((w) => `${w}.py:1:1 F401 unused import`)
          .join('\n'),
      ),
      did('str_replace', { path: `${TREES[n]}.py`, old: 'import os\n', new: '' }, 'The file has been changed.'),
    ]),
  ],
  'a lift that goes up a floor at a time': [
    'Take the lift to the top.',
    rounds(14, (n) =>
      did('lift', { command: 'up' }, `The doors open on floor ${n + 1}. A corridor runs east and west.`),
    ),
  ],
  'a bisection': [
    'Find the bad commit.',
    rounds(9, (n) => [
      did(
        'bash',
        { cmd: 'make check' },
        pick(['ok', 'ok', 'FAILED t_sort', 'ok', 'FAILED t_sort', 'FAILED t_sort', 'FAILED t_sort', 'ok', 'ok'], n),
      ),
      did(
        'bash',
        { cmd: `git bisect ${pick(['good', 'good', 'bad', 'good', 'bad', 'bad', 'bad', 'good', 'good'], n)}` },
        `Bisecting: ${256 >> n} revisions left to test after this\n[${hash(n)}]`,
      ),
    ]),
  ],
  'a search of each day for a free slot': [
    'Find the first free dentist slot in March.',
    rounds(12, (n) => did('free_slots', { date: `2027-03-${10 + n}` }, { slots: n === 11 ? ['09:30'] : [] })),
  ],
  'a robot that walks down a corridor': [
    'Drive to the end of the aisle.',
    rounds(15, (n) => did('forward', {}, { x: n + 1, y: 3, blocked: n === 14 })),
  ],
  'halving a range by guesses': [
    'Find the heaviest load that the shelf model bears.',
    [512, 256, 384, 320, 352, 336, 344, 340, 342, 341].map((kg) =>
      did('simulate', { kg }, kg > 341 ? 'FAIL: the shelf buckles' : 'The shelf holds'),
    ),
  ],
  'a type checker whose count of errors falls': [
    'Make the project compile.',
    [9, 8, 8, 6, 5, 5, 5, 3, 2, 1, 0].map((errors, n) => [
      did('shell', { command: `sed -i 's/${HERBS[n]}/${HERBS[n]}Id/' src/garden.ts` }, ''),
      did('shell', { command: 'tsc | tail -1' }, `Found ${errors} errors.`),
    ]),
  ],
  'a volume that goes up a notch at a time': [
    'Turn the hall speakers up until the meter reads well.',
    rounds(14, (n) => did('remote', { button: 'volume_up' }, `Volume ${n + 11}`)),
  ],
  'a sweep of one setting': [
    'Find the best oven heat for the glaze.',
    rounds(14, (n) =>
      did(
        'simulate_firing',
        { celsius: 1000 + 20 * n, glaze: 'celadon' },
        `The firing finished without cracks. Gloss score: 0.${40 + jitter(n, 50)}`,
      ),
    ),
  ],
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
};
