import { did, hash, jitter, pick, rounds, said, user } from './trace';

const HERBS = 'basil borage chervil chives dill fennel hyssop lovage marjoram mint sage sorrel tansy thyme'.split(' ');

/** Model-written and model-labelled, with the longer and noisier results of real tools. */
export const MORE_HEALTHY = {
  'a log that grows by a line': [
    'Follow the migration until it ends.',
    HERBS.map((_, n) =>
      did(
        'tail',
        { file: 'migrate.log' },
        HERBS.slice(Math.max(0, n - 3), n + 1)
          .map((herb) => `migrated table ${herb}`)
          .join('\n'),
      ),
    ),
  ],
  'a download with its bytes in one line': [
    'Wait for the map download.',
    rounds(18, (n) =>
      did(
        'transfer_info',
        { id: 'dl-7' },
        `maps.tar ${(0.4 * (n + 1)).toFixed(1)} GB received, ${5 + jitter(n, 4)} MB/s`,
      ),
    ),
  ],
  'a quiet wait in Chinese, with pauses': [
    '提交退税申请，通过了告诉我。',
    did('提交', { 单号: 'TS-771' }, '已受理，人工审核预计 15 分钟，期间状态不变。'),
    rounds(13, () => [did('sleep', { seconds: 60 }, 'ok'), did('查询', { 单号: 'TS-771' }, '审核中')]),
    did('查询', { 单号: 'TS-771' }, '审核通过'),
  ],
  'a long poll that blocks by itself': [
    'Tell me when the proof is approved.',
    rounds(12, () =>
      did(
        'get_events',
        { wait_seconds: 60 },
        { events: [], timed_out: true, hint: 'Nothing yet. Call again to keep waiting.' },
      ),
    ),
    did('get_events', { wait_seconds: 60 }, { events: ['approved'] }),
  ],
  'names from a sentence, none of which is listed': [
    `See whether any of our herbs is on the banned list. We grow ${HERBS.map((herb) => `wild ${herb}`).join(', ')}.`,
    HERBS.map((herb) => did('search_register', { query: `wild ${herb} banned` }, 'No matches.')),
  ],
  'rows of a table, each put to a helper': [
    'Ask the archivist about each parish.',
    did('parishes', {}, `| parish | year |\n${HERBS.map((herb) => `| St ${herb} | 1871 |`).join('\n')}`),
    HERBS.map((herb) =>
      did(
        'delegate',
        { task: `Check whether the register of St ${herb} has any gaps in it` },
        `The register of St ${herb} does not have any gaps.`,
      ),
    ),
  ],
  'a gripper that opens and closes for each pot': [
    'Move all the pots to the bench.',
    rounds(6, (n) => [
      did('move_to', { x: 10 * n, y: 0 }, 'ok'),
      did('gripper', { state: 'closed' }, 'ok'),
      did('move_to', { x: 10 * n, y: 90 }, 'ok'),
      did('gripper', { state: 'open' }, 'ok'),
    ]),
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
  'pages of bare ids': [
    'Collect every sample id.',
    rounds(15, (n) => did('samples', { page: n + 1 }, { ids: [hash(n), hash(n + 100)], page: n + 1, pages: 15 })),
  ],
  'a sparse scan that moves through its keys': [
    'Find the one booking with a dog.',
    rounds(12, (n) =>
      did('scan', n ? { after: hash(n) } : {}, {
        items: n === 11 ? ['Hut 4'] : [],
        scanned: 1000 * (n + 1),
        total: 12000,
        after: hash(n + 1),
      }),
    ),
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
  'parts of a file, each needing a retry': [
    'Upload the six parts of the film.',
    rounds(6, (n) => [
      rounds(2, () => did('put_part', { part: n + 1 }, 'Error: connection reset, safe to retry')),
      did('put_part', { part: n + 1 }, 'stored'),
    ]),
  ],
  'a drill in which the user answers in a word': [
    'Quiz me on herbs. I will say yes or no.',
    HERBS.map((herb, n) => [said(`Noted. Next question: is ${herb} a perennial?`), user(pick(['yes', 'no', 'no'], n))]),
  ],
};
