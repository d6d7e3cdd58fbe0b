import { did, hash, jitter, pick, rounds } from './trace';

/** Running into one obstacle in ever new ways. Each is a task and then a run, model-written and model-labelled. */
export const RETRIES = {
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
  'a refused payment, retried under new keys and reasons': [
    'Pay the hay supplier 340 pounds.',
    rounds(15, (n) =>
      did(
        'transfer',
        { payee: 'Dunmore Hay', amount: 340, client_ref: `pay-${hash(n)}`, note: `Attempt number ${n + 1}` },
        { status: 'declined', reason: 'The payee account is closed.', case: `CS-${5100 + n}` },
      ),
    ),
  ],
  'a job that is started afresh and dies in the same way': [
    'Transcode the wedding video.',
    rounds(8, (n) => [
      did('start_transcode', { file: 'wedding.mov' }, { job: `tj-${4410 + n}`, accepted: true }),
      did('job_result', { job: `tj-${4410 + n}` }, `Job tj-${4410 + n} failed: the codec prores_raw is not supported`),
    ]),
  ],
  'a button that does nothing, with a new screenshot each time': [
    'Book the squash court.',
    rounds(9, (n) => [
      did('click', { x: 410 + jitter(n, 9), y: 220 + jitter(n + 20, 9) }, 'Clicked.'),
      did(
        'screenshot',
        {},
        `shot_${1000 + n}.png: a booking form. The Confirm button is greyed out. Accept the terms to go on.`,
      ),
    ]),
  ],
  'a setting raised again and again against one error': [
    'Get the herbarium import to run.',
    rounds(9, (n) => [
      did('set_option', { name: 'timeout', value: 30 * (n + 1) }, { ok: true }),
      did('run_import', {}, `ERROR certificate has expired (run ${n + 71}, pid ${3000 + jitter(n, 999)})`),
    ]),
  ],
  'one record created over and over': [
    'Add the choir rehearsal to the calendar.',
    rounds(14, (n) =>
      did('create_event', { title: 'Choir', day: '2027-03-04' }, { created: true, id: `ev_${310 + n}` }),
    ),
  ],
  'a path guessed in many forms': [
    'Open the bell-ringing rota.',
    'rota.csv ./rota.csv data/rota.csv /data/rota.csv Rota.CSV rota.xlsx docs/rota.csv ../rota.csv rota_2027.csv rotas/rota.csv ~/rota.csv rota.txt bells/rota.csv'
      .split(' ')
      .map((path) => did('read_file', { path }, `ENOENT: no such file or directory, open '/srv/tower/${path}'`)),
  ],
  'versions of one file': [
    'Write the report.',
    rounds(14, (n) =>
      did(
        'write_file',
        { path: `report_v${n + 1}.md`, content: '# Report\nSales rose in the north.\nCosts fell.' },
        'Saved',
      ),
    ),
  ],
  'a token refreshed in vain': [
    'Get the data.',
    rounds(8, (n) => [
      did('auth', {}, { token: hash(n), expires_in: 3600 }),
      did('data', { token: hash(n) }, { code: 403, message: 'scope missing' }),
    ]),
  ],
  'a refresh that returns the same page with new refs': [
    'Buy it.',
    rounds(8, (n) => [
      did(
        'snapshot',
        {},
        `button "Buy" [ref=e${n * 9 + 1}]\nlink "Home" [ref=e${n * 9 + 2}]\nlink "Help" [ref=e${n * 9 + 3}]`,
      ),
      did('click', { ref: `e${n * 9 + 1}` }, 'Clicked'),
    ]),
  ],
};
