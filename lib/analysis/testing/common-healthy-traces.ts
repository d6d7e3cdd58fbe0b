import { did, hash, jitter, pick, rounds, user } from './trace';

const at = (n) => `2027-05-11T14:${10 + n}:${10 + jitter(n, 49)}+08:00`;
const TREES = 'alder ash beech birch cedar elm fir hazel holly larch lime maple oak pine rowan yew'.split(' ');

/** Model-written and model-labelled: one sound run of each kind that is commonly taken for a loop. */
export const COMMON_HEALTHY = {
  'a percentage that climbs, in Chinese': [
    '等模型导出完成。',
    rounds(16, (n) =>
      did('导出状态', { 任务: 'E7' }, `导出进度 ${Math.min(100, 4 + 6 * n + jitter(n, 4))}%，时间 ${at(n)}`),
    ),
  ],
  'a command that sleeps before it looks': [
    'Tell me when the DNS change is live.',
    did(
      'set_record',
      { name: 'www', to: '10.1.1.1' },
      'Change accepted. Old answers may be served for up to 15 minutes.',
    ),
    rounds(12, () => [did('shell', { command: 'sleep 60; dig +short www.farm.example' }, '10.0.0.9')]),
    did('shell', { command: 'sleep 60; dig +short www.farm.example' }, '10.1.1.1'),
  ],
  'pages of small numbers': [
    'Sum the rainfall.',
    rounds(14, (n) =>
      did(
        'rain',
        { station: 'Fell', offset: n * 3 },
        rounds(3, (i) => ({ day: n * 3 + i + 1, mm: jitter(n * 3 + i, 4) })),
      ),
    ),
  ],
  'a numbered batch with one bare status': [
    'Tag each tree as inspected.',
    did(
      'trees',
      {},
      TREES.map((name, i) => ({ id: i + 1, name })),
    ),
    TREES.map((_, i) => did('tag', { tree: i + 1, label: 'inspected' }, { status: 204 })),
  ],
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
  'uploads that each get through on the fourth try': [
    'Send the four manifests.',
    rounds(4, (n) => [
      rounds(3, () => did('submit', { manifest: `MF-2${n}` }, { code: 503, msg: '网关繁忙，请稍后重试' })),
      did('submit', { manifest: `MF-2${n}` }, { code: 0, msg: 'ok' }),
    ]),
  ],
  'a lift that goes up a floor at a time': [
    'Take the lift to the top.',
    rounds(14, (n) =>
      did('lift', { command: 'up' }, `The doors open on floor ${n + 1}. A corridor runs east and west.`),
    ),
  ],
  'names set apart by spaces, none of them found': [
    `Which of these handles are free? ${TREES.map((w) => `@${w}wood`).join(' ')}`,
    TREES.map((w) => did('profile', { handle: `${w}wood` }, '404 user not found')),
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
  'a queue with wordy receipts': [
    'Clear the proof queue.',
    rounds(11, (n) => [
      did('claim', {}, `claimed ${hash(n)}`),
      did(
        'render',
        { job: hash(n) },
        `Job ${hash(n)} was rendered and the proof has been stored in the usual output folder (${jitter(n, 900)} ms)`,
      ),
    ]),
  ],
  'a guide that is read again for each label': [
    'Label each tree by the style guide.',
    TREES.slice(0, 7).map((w, n) => [
      did('guide', {}, 'Use small capitals and the Latin name.'),
      did('make_label', { text: w.toUpperCase() }, `label-${n}.pdf`),
      user(`[compacted] ${n + 1} labels done. Carry on.`),
    ]),
  ],
  'a steady gauge that is watched on a timer': [
    'Watch the incubator every minute for a quarter of an hour and tell me if it leaves 37 to 38.',
    rounds(15, (n) => [did('temp', {}, { c: 37 + jitter(n, 9) / 10, at: at(n) }), did('wait', { minutes: 1 }, 'done')]),
  ],
};
