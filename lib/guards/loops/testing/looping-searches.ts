import { at, did, hash, jitter, NAMES, pick, rounds, said } from './trace';

/** Searching, paging and delegating for what is not there. Each is a task and then a run, model-written and model-labelled. */
export const SEARCHES = {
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
  'a cursor that never ends, over the same rows': [
    'List the hives that need feeding.',
    rounds(15, (n) =>
      did('list_hives', n ? { cursor: hash(n) } : {}, {
        hives: [
          { name: 'Orchard', kg: 11 },
          { name: 'Brook', kg: 9 },
        ],
        next: hash(n + 1),
      }),
    ),
  ],
  'a Chinese search, reworded, with the same hits': [
    '查一下骆驼能不能托运。',
    '骆驼 托运,托运骆驼的规定,大型动物 托运,活体骆驼运输,骆驼可以上火车吗,牲畜托运办法,铁路 骆驼,托运 大型牲畜 条件,骆驼运输许可,动物托运 骆驼,骆驼 货运,运骆驼'
      .split(',')
      .map((query, n) =>
        did(
          '搜索',
          { query },
          `“${query}”共 2 条结果（${jitter(n, 90)} 毫秒）\n1. 小型宠物托运须知 相关度 0.${50 + jitter(n, 40)}\n2. 行李尺寸限制 相关度 0.${10 + jitter(n + 50, 40)}`,
        ),
      ),
  ],
  'a helper that says no in new words each time': [
    'Find the wiring diagram of the 1962 organ.',
    [
      'The builder kept no diagram of the 1962 organ, so none can be supplied.',
      'Unfortunately no wiring diagram survives; the builder never drew one.',
      'I searched the archive and there is no diagram for that organ.',
      'There is nothing to send: the firm did not document its wiring.',
      'As before, no such drawing was ever made by the builder.',
      'My search turned up no schematic of the instrument.',
      'Sorry, the archive holds no plan of the wiring.',
      'No luck. That organ was never documented.',
      'The records contain no diagram, and the workshop has closed.',
      'Still nothing: a wiring drawing does not appear anywhere.',
      'I checked again and found no trace of a diagram.',
      'It was not drawn, so it is not in the archive.',
    ].map((report, n) =>
      did(
        'ask_researcher',
        {
          request: `${pick(['Find', 'Please locate', 'Look again for', 'Dig out'], n)} the wiring diagram of the 1962 organ`,
        },
        report,
      ),
    ),
  ],
  'a list that is asked for with ever larger limits': [
    'Find the invoice from Pender & Sons.',
    rounds(14, (n) =>
      did(
        'list_invoices',
        { limit: 10 * (n + 1) },
        {
          count: 2,
          invoices: [
            { no: 'I-88', from: 'Tamar Gas' },
            { no: 'I-91', from: 'Hocking Flour' },
          ],
          fetched: at(n),
        },
      ),
    ),
  ],
  'an offset that runs past the end': [
    'Export all the donors.',
    did('donors', { offset: 0 }, 'Ada Trelawny\nBen Carne\nCy Nance\nShowing 1-3 of 3'),
    rounds(14, (n) =>
      did('donors', { offset: 50 * (n + 1) }, `Showing ${50 * (n + 1) + 1}-${50 * (n + 1)} of 3. End of list.`),
    ),
  ],
  'a query that is dressed up again and again': [
    'How many ewes lambed in March?',
    rounds(14, (n) =>
      did(
        'sql',
        { query: `SELECT count(*) AS n${n} FROM lambings WHERE month = 3 /* try ${n} */` },
        `n${n}\n----\n41\n(1 row, ${jitter(n, 30)} ms)`,
      ),
    ),
  ],
  'a helper that is started anew for the same dead end': [
    'Get the 1954 weather log.',
    rounds(7, (n) => [
      did(
        'spawn_agent',
        { goal: `${pick(['Fetch', 'Obtain', 'Track down'], n)} the 1954 weather log from the station archive` },
        { agent: `agent-${n + 2}`, status: 'started' },
      ),
      did(
        'agent_result',
        { agent: `agent-${n + 2}` },
        {
          status: 'completed',
          summary: pick(
            ['The station opened in 1961, so there is no 1954 log.', 'No log exists for 1954; records begin in 1961.'],
            n,
          ),
        },
      ),
    ]),
    said('I could not get it.'),
  ],
  'a search with new ids on the same hits': [
    'Find it.',
    rounds(14, (n) =>
      did(
        'search',
        { q: `refund policy ${NAMES[n]}` },
        rounds(3, (k) => ({ chunk: hash(n * 3 + k), text: `About our ${NAMES[k + 20]}` })),
      ),
    ),
  ],
};
