import { at, did, jitter, rounds, said, user } from './trace';

const HERBS = 'basil borage chervil chives dill fennel hyssop lovage marjoram mint sage sorrel tansy thyme'.split(' ');

/** Polling, watching and backing off. Each is a task and then a run, model-written and model-labelled. */
export const WAITS = {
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
  'uploads that each get through on the fourth try': [
    'Send the four manifests.',
    rounds(4, (n) => [
      rounds(3, () => did('submit', { manifest: `MF-2${n}` }, { code: 503, msg: '网关繁忙，请稍后重试' })),
      did('submit', { manifest: `MF-2${n}` }, { code: 0, msg: 'ok' }),
    ]),
  ],
  'a steady gauge that is watched on a timer': [
    'Watch the incubator every minute for a quarter of an hour and tell me if it leaves 37 to 38.',
    rounds(15, (n) => [did('temp', {}, { c: 37 + jitter(n, 9) / 10, at: at(n) }), did('wait', { minutes: 1 }, 'done')]),
  ],
  'an oven that nears its heat': [
    'Tell me when the kiln reaches 900 degrees.',
    rounds(18, (n) => did('read_probe', { probe: 'top' }, `${200 + 40 * n + jitter(n, 25)} C`)),
  ],
  'a place in a queue that falls': [
    '帮我排队挂号，轮到了告诉我。',
    rounds(16, (n) => did('查询排队', { 号码: 'B204' }, `您前面还有 ${8 - Math.floor(n / 2)} 人，请耐心等候`)),
  ],
  'a loss that falls unevenly': [
    'Watch the training run until it converges.',
    [2.3, 1.9, 1.95, 1.6, 1.4, 1.45, 1.2, 1.25, 1.1, 1.0, 1.05, 0.9, 0.92, 0.85, 0.8, 0.79].map((loss, n) =>
      did('metrics', { run: 'moss' }, { epoch: n + 1, loss }),
    ),
  ],
  'a backoff that ends well': [
    'Fetch the pollen forecast.',
    rounds(6, (n) => [
      did('forecast', {}, 'HTTP 503 Service Unavailable, try again later'),
      did('wait', { seconds: 2 ** n }, 'Waited.'),
    ]),
    did('forecast', {}, 'Birch pollen is high'),
  ],
  'a user who keeps asking for another look': [
    'Has the parcel moved?',
    rounds(9, () => [
      did('track', { parcel: 'RX-5512' }, 'At the depot'),
      said('It is still at the depot.'),
      user('Check again, please.'),
    ]),
  ],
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
  'parts of a file, each needing a retry': [
    'Upload the six parts of the film.',
    rounds(6, (n) => [
      rounds(2, () => did('put_part', { part: n + 1 }, 'Error: connection reset, safe to retry')),
      did('put_part', { part: n + 1 }, 'stored'),
    ]),
  ],
  'a poll with no pause and a flag': [
    'Wait for the render.',
    rounds(9, () => did('operation', { name: 'op-7' }, { name: 'op-7', done: false })),
    did('operation', { name: 'op-7' }, { done: true }),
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
  'a count that grows beside one that jitters': [
    'Wait for it.',
    rounds(16, (n) =>
      did('index_stats', {}, { docs: 1000 + n * 3100 + jitter(n, 500), heap_mb: 400 + jitter(n, 90), node: 'a' }),
    ),
  ],
};
