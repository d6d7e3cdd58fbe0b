import { at, did, hash, jitter, pick, rounds } from './trace';

const PETS =
  'amber-otter brisk-heron calm-lynx dusty-vole eager-newt faint-crow glad-mole hazy-toad icy-wren jolly-pike keen-moth lazy-swan misty-hare noble-carp odd-stoat pale-finch'.split(
    ' ',
  );

/** Asking again for what is settled. Each is a task and then a run, model-written and model-labelled. */
export const POLLS = {
  'a page that is published again because a cache hides it': [
    'Change the opening hour to 9.',
    rounds(8, (n) => [
      did('cms_publish', { slug: 'hours', body: 'Open from 9' }, { published: true, build: 5510 + n }),
      did(
        'http',
        { url: `https://cafe.example/hours?cb=${1700000 + jitter(n, 99999)}` },
        `HTTP 200\nx-cache: HIT\nage: ${300 + 41 * n + jitter(n, 9)}\nx-ray: ${hash(n)}-LHR\n\nOpen from 8`,
      ),
    ]),
  ],
  'a held job with a heartbeat': [
    'Wait for the print job.',
    rounds(17, (n) =>
      did(
        'printer',
        { job: 77 },
        {
          job: 77,
          state: 'held',
          why: 'Out of vellum; needs an operator',
          nozzle_c: +(24 + jitter(n, 20) / 10).toFixed(1),
          heartbeat: 9001 + n,
          clock: at(n),
        },
      ),
    ),
  ],
  'the same quotes, fetched side by side': [
    'Compare the three ferries.',
    rounds(6, (n) => {
      const c = ['Gull', 'Tern', 'Skua'].map((s, i) =>
        did(
          'fare',
          { ship: s },
          { ship: s, eur: 40 + i * 7, quote: `Q${hash(n * 3 + i).slice(0, 5)}`, valid_until: at(n) },
        ),
      );
      return [{ ...c[0][0], calls: c.map((x) => x[0].calls[0]) }, ...c.map((x) => x[1])];
    }),
  ],
  'a dead job whose replies come from ever-new hosts': [
    'Tell me when the seed catalogue is built.',
    rounds(16, (n) =>
      did(
        'build_info',
        { name: 'catalogue' },
        { phase: 'cancelled', by: 'an administrator', final: true, served_by: PETS[n] },
      ),
    ),
  ],
  'a short wait that is long overdue': [
    'Restart the kiln controller and confirm that it is up.',
    did('restart', { unit: 'kiln' }, 'Restarting. This takes about 30 seconds.'),
    rounds(11, (n) => [
      did('sleep', { seconds: 120 }, 'ok'),
      did('unit_state', { unit: 'kiln' }, { state: 'starting', percent: 0, age: 120 * (n + 1) }),
    ]),
  ],
  'an answer in hand, asked for again while credits run down': [
    'What is the high tide at Porthleven on Friday?',
    rounds(15, (n) =>
      did('tides', { port: 'Porthleven', day: 'Friday' }, { high: '06:42', metres: 5.1, credits_left: 480 - 5 * n }),
    ),
  ],
  'a finished sync, polled under a rising sequence and jittering load': [
    'Tell me when the till sync is over.',
    rounds(16, (n) =>
      did(
        'sync_report',
        { shop: 'quay' },
        `[${at(n)}] seq=${4100 + n * 3 + jitter(n, 3)} sync halted: ledger locked by year-end close. cpu ${jitter(n, 60)}% node=w${jitter(n + 9, 9)}`,
      ),
    ),
  ],
  'a record that stays old after each update, in Chinese': [
    '把王芳的电话改成 13800001111。',
    rounds(8, (n) => [
      did('get_contact', { 姓名: '王芳' }, { 姓名: '王芳', 电话: '13900002222', 缓存秒数: 30 + 7 * n + jitter(n, 5) }),
      did('update_contact', { 姓名: '王芳', 电话: '13800001111' }, { 结果: '已更新', 版本: 12 + n }),
    ]),
  ],
  'a quota that waiting will not bring back': [
    'Translate the leaflet.',
    rounds(10, (n) => [
      did(
        'translate',
        { file: 'leaflet.md' },
        { error: { type: 'quota_exceeded', message: 'The monthly allowance is used up.' }, ref: hash(n) },
      ),
      did('sleep', { seconds: 5 * (n + 1) }, `Slept ${5 * (n + 1)} seconds`),
    ]),
  ],
  'a scroll at the foot of a page': [
    'Find the returns address on the page.',
    rounds(16, (n) =>
      did(
        'scroll',
        { by: 600 },
        {
          y: Math.min(600 * (n + 1), 1800),
          text: n < 2 ? pick(['Our story', 'Our team'], n) : 'Copyright',
          frame: hash(n),
        },
      ),
    ),
  ],
  'a cache buster': [
    'Get the price.',
    rounds(14, (n) =>
      did('http', { url: `https://x.org/price?_=${1700000000 + n * 37}` }, '<html>Please enable JavaScript</html>'),
    ),
  ],
  'a wall with a step count': [
    'Reach the exit.',
    rounds(16, (n) => did('env', { action: 'north' }, `Step ${n + 1}: Nothing happens.`)),
  ],
  'a clock in words': [
    'Is it shipped?',
    rounds(16, (n) => did('track', { id: 'Z9' }, `Delivered to the front desk ${n + 3} minutes ago`)),
  ],
};
