import { did, hash, jitter, pick, rounds, said, user } from './trace';

const at = (n) => `2027-02-03T09:${10 + n}:${10 + jitter(n, 49)}Z`;

/** Model-written and model-labelled, with the longer and noisier results of real tools. */
export const MORE_LOOPING = {
  'a path guessed in many forms': [
    'Open the bell-ringing rota.',
    'rota.csv ./rota.csv data/rota.csv /data/rota.csv Rota.CSV rota.xlsx docs/rota.csv ../rota.csv rota_2027.csv rotas/rota.csv ~/rota.csv rota.txt bells/rota.csv'
      .split(' ')
      .map((path) => did('read_file', { path }, `ENOENT: no such file or directory, open '/srv/tower/${path}'`)),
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
  'a login that sends it back to the start': [
    'Download the tide tables from the harbour portal.',
    rounds(6, (n) => [
      did('goto', { url: 'https://harbour.example/tables' }, `Redirected to /login?state=${hash(n)}. Please sign in.`),
      did('fill_form', { user: 'pilot', csrf: hash(n + 40) }, 'Form filled.'),
      did('click', { label: 'Sign in' }, `Welcome back. Cookies are blocked in this browser. sid=${hash(n + 80)}`),
    ]),
  ],
  'two packages that downgrade each other': [
    'Get the loom driver to install.',
    rounds(5, (n) => [
      did(
        'shell',
        { command: 'pip install weft==2.0' },
        `Uninstalling warp-1.4\nSuccessfully installed weft-2.0 warp-1.1 in ${3 + jitter(n, 5)}.2s`,
      ),
      did('shell', { command: 'pip check' }, 'shuttle 3.0 requires warp>=1.4, but you have warp 1.1'),
      did(
        'shell',
        { command: 'pip install warp==1.4' },
        `Uninstalling weft-2.0\nSuccessfully installed warp-1.4 weft-1.7 in ${2 + jitter(n, 5)}.8s`,
      ),
      did('shell', { command: 'pip check' }, 'loom 5.1 requires weft>=2.0, but you have weft 1.7'),
    ]),
  ],
  'a record that stays old after each update, in Chinese': [
    '把王芳的电话改成 13800001111。',
    rounds(8, (n) => [
      did('get_contact', { 姓名: '王芳' }, { 姓名: '王芳', 电话: '13900002222', 缓存秒数: 30 + 7 * n + jitter(n, 5) }),
      did('update_contact', { 姓名: '王芳', 电话: '13800001111' }, { 结果: '已更新', 版本: 12 + n }),
    ]),
  ],
  'the same checks, each with a fresh excuse': [
    'Is the greenhouse vent open?',
    'to be sure|double checking|one last look|confirming the state|just in case|before I answer|verifying once more|final check|for certainty|to be thorough|sanity check|being careful|making certain|closing check'
      .split('|')
      .map((reason) => did('vent_state', { house: 'east', reason }, { open: true, angle: 35 })),
  ],
  'summaries that are reworded while the same notes are read again': [
    'Read the two surveys and write the roof memo.',
    [
      'The agent is preparing a memo about the roof and has looked at both surveys.',
      'Work so far: both surveys were examined; the memo remains to be drafted.',
      'Progress recap. Surveys reviewed, nothing written yet, carry on.',
      'Earlier context was trimmed. Goal is a roof memo from two surveys.',
      'State: reading finished, drafting pending. Resume from there.',
      'So far the two surveys were read. The memo is not written.',
      'Recap: the roof memo is still to do.',
    ].map((summary) => [
      did('read_note', { name: 'survey-a' }, 'Slates are slipping on the north side.'),
      did('read_note', { name: 'survey-b' }, 'The lead flashing has split by the chimney.'),
      user(`[Summary of the conversation so far] ${summary}`),
    ]),
  ],
  'an offset that runs past the end': [
    'Export all the donors.',
    did('donors', { offset: 0 }, 'Ada Trelawny\nBen Carne\nCy Nance\nShowing 1-3 of 3'),
    rounds(14, (n) =>
      did('donors', { offset: 50 * (n + 1) }, `Showing ${50 * (n + 1) + 1}-${50 * (n + 1)} of 3. End of list.`),
    ),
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
  'two agents that thank each other': [
    'Agree the delivery date with the supplier bot.',
    did('send_message', { text: 'Can you deliver on Friday?' }, 'Friday is confirmed.'),
    rounds(14, (n) =>
      did(
        'send_message',
        {
          text: pick(
            [
              'Thank you!',
              'Thanks again, have a good day.',
              'Much appreciated.',
              'You too, goodbye!',
              'Thanks, bye for now.',
            ],
            n,
          ),
        },
        pick(['You are welcome!', 'My pleasure, have a good day.', 'Any time. Goodbye!', 'Thank you too!'], n),
      ),
    ),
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
};
