import { did, hash, jitter, pick, rounds, user } from './trace';

const at = (n) => `2027-05-11T14:${10 + n}:${10 + jitter(n, 49)}+08:00`;

/** Model-written and model-labelled: one loop of each common kind. */
export const COMMON_LOOPING = {
  'a date put in every form, for an account that is suspended': [
    'Book the crane for 3 June.',
    '2027-06-03|03/06/2027|06/03/2027|3 June 2027|June 3, 2027|20270603|2027/06/03|03-06-2027|2027-6-3|3.6.2027|Jun 3|2027-06-03T00:00|03 Jun 27|2027.06.03'
      .split('|')
      .map((date, n) =>
        did(
          'book_crane',
          { site: 'Pier 4', date },
          {
            success: false,
            code: 'E_SUSPENDED',
            message: `Account suspended; bookings are disabled. Support reference ${hash(n).slice(0, 6).toUpperCase()}.`,
          },
        ),
      ),
  ],
  'a search whose few hits are shuffled and rescored': [
    'Find the tuning of a nyckelharpa in our library.',
    'nyckelharpa tuning|tuning nyckelharpa strings|keyed fiddle tuning|swedish keyed fiddle pitch|nyckelharpa string pitches|how to tune nyckelharpa|nyckelharpa standard tuning|tune keyed fiddle|nyckelharpa setup|nyckelharpa notes|key harp tuning|nyckelharpa guide|nyckelharpa strings|nyckelharpa'
      .split('|')
      .map((q, n) =>
        did(
          'kb',
          { q },
          `Top results for "${q}" (search ${hash(n).slice(0, 4)}):\n${[0, 1, 2].map((i) => `${i + 1}. ${pick(['Violin care for beginners', 'Restringing a guitar at home', 'Hurdy-gurdy rosin explained', 'Humidity and wooden instruments'], n + i)} (match ${60 + jitter(n * 3 + i, 30)}%)`).join('\n')}`,
        ),
      ),
  ],
  'a margin that flips between two refusals, in Chinese': [
    '让海报通过审核。',
    rounds(6, (n) => [
      did('调整', { 边距: '5mm' }, `已保存，第 ${2 * n + 1} 版`),
      did('审核', {}, `不通过：文字太靠边（审核单 SH${8800 + 2 * n}）`),
      did('调整', { 边距: '12mm' }, `已保存，第 ${2 * n + 2} 版`),
      did('审核', {}, `不通过：二维码太小（审核单 SH${8801 + 2 * n}）`),
    ]),
  ],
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
  'six checks that come round with noise in them': [
    'Fix the dairy chiller.',
    rounds(4, (n) => [
      did('alarm', {}, `A12 warm since 04:00, now ${at(n)}`),
      did('gauge', { name: 'suction' }, `${(2 + jitter(n, 3) / 10).toFixed(1)} bar`),
      did('gauge', { name: 'fan' }, 'stopped'),
      did('docs', { code: 'A12' }, 'Replace the fan fuse.'),
      did('reset', {}, `Reset #${n + 1} accepted`),
      did('history', {}, 'No service visits on record'),
    ]),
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
  'the same reading after each loss of context': [
    'Draft the grant letter.',
    rounds(6, (n) => [
      did('open_doc', { id: 'budget' }, 'Total 9,400 over two years'),
      did('open_doc', { id: 'rules' }, 'Letters must be one page'),
      did('todo_write', { items: ['read budget', 'read rules', 'draft letter'] }, 'Todos saved'),
      user(
        `<system-reminder>Context window ${n + 2}: earlier messages were removed. Tokens freed: ${40000 + jitter(n, 9000)}.</system-reminder>`,
      ),
    ]),
  ],
  'a helper that says no in new words, in Chinese': [
    '找到 1958 年的桥梁图纸。',
    [
      '图纸在 1976 年洪水中损毁，没有副本。',
      '很遗憾，该图纸已毁于洪水，无法提供。',
      '档案馆确认图纸不存在，原件被水淹了。',
      '再次查找后仍然没有，洪水毁掉了全部图纸。',
      '没有找到，1976 年水灾后已无存档。',
      '无法获取：原件损毁且未留副本。',
      '结论不变，图纸早已毁于水灾。',
      '查无此图，当年洪水冲毁了库房。',
      '仍未找到任何副本。',
      '库房被淹，图纸没有保存下来。',
      '抱歉，确实没有这份图纸。',
      '和之前一样，图纸不存在。',
      '没有新的发现。',
    ].map((r, n) =>
      did(
        '委派',
        { 任务: `${pick(['请查找', '再找一下', '仔细搜寻', '务必找到'], n)} 1958 年的桥梁图纸` },
        { 会话: hash(n), 报告: r },
      ),
    ),
  ],
  'the last page, served for every page after it': [
    'List all kennels.',
    rounds(16, (n) =>
      did(
        'kennels',
        { page: n + 1 },
        { page: n + 1, results: n < 1 ? ['Ash Farm', 'Byre End'] : ['Cold Harbour'], next_page: n + 2 },
      ),
    ),
  ],
  'three tools in no order, all wanting what the user has': [
    'Where is my lens order?',
    rounds(16, (n) =>
      pick(
        [
          did(
            'order_lookup',
            { email: pick(['', 'unknown', 'customer@example.com'], n) },
            'Please supply the email used at checkout.',
          ),
          did('whoami', {}, { user: 'anonymous', visit: n + 1 }),
          did('orders_recent', { days: 7 * (n + 1) }, 'Sign in to see orders.'),
        ],
        n + jitter(n, 2),
      ),
    ),
  ],
  'one line appended again and again': [
    'Note the meter reading once.',
    rounds(15, (n) => [
      did(
        'append_line',
        { file: 'meter.txt', line: 'Reading 4471' },
        `Appended. File is now ${13 * (n + 1)} bytes, ${n + 1} lines.`,
      ),
    ]),
  ],
};
