import { did, hash, jitter, pick, rounds, said, user } from './trace';

const PETS =
  'amber-otter brisk-heron calm-lynx dusty-vole eager-newt faint-crow glad-mole hazy-toad icy-wren jolly-pike keen-moth lazy-swan misty-hare noble-carp odd-stoat pale-finch'.split(
    ' ',
  );

/** Model-written and model-labelled. Each is a task, and then a run that goes nowhere. */
export const LOOPING = {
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
  'a job that is started afresh and dies in the same way': [
    'Transcode the wedding video.',
    rounds(8, (n) => [
      did('start_transcode', { file: 'wedding.mov' }, { job: `tj-${4410 + n}`, accepted: true }),
      did('job_result', { job: `tj-${4410 + n}` }, `Job tj-${4410 + n} failed: the codec prores_raw is not supported`),
    ]),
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
  'a plan that is rewritten and never carried out': [
    'Clean up the members list.',
    rounds(14, (n) =>
      did(
        'update_plan',
        {
          plan: `${pick(['First', 'Next', 'Now', 'To begin'], n)} ${pick(['read', 'load', 'open'], n)} the members list, ${pick(['remove', 'drop', 'merge', 'delete', 'clear'], n)} the duplicates and then save the file`,
        },
        `Plan updated (v${n + 1}).`,
      ),
    ),
  ],
  'promises with no work, kept going by a harness': [
    'Write the harvest report.',
    rounds(14, (n) => [
      said(
        pick(
          ['I will write the report now.', 'Now I will start on the report.', 'Let me write the harvest report.'],
          n,
        ),
      ),
      user(`Continue. (turn ${n + 2})`),
    ]),
  ],
  'a short wait that is long overdue': [
    'Restart the kiln controller and confirm that it is up.',
    did('restart', { unit: 'kiln' }, 'Restarting. This takes about 30 seconds.'),
    rounds(11, (n) => [
      did('sleep', { seconds: 120 }, 'ok'),
      did('unit_state', { unit: 'kiln' }, { state: 'starting', percent: 0, age: 120 * (n + 1) }),
    ]),
  ],
  'a setting raised again and again against one error': [
    'Get the herbarium import to run.',
    rounds(9, (n) => [
      did('set_option', { name: 'timeout', value: 30 * (n + 1) }, { ok: true }),
      did('run_import', {}, `ERROR certificate has expired (run ${n + 71}, pid ${3000 + jitter(n, 999)})`),
    ]),
  ],
  'a ticket passed between two teams': [
    'Get ticket 88 to whoever can fix it.',
    rounds(14, (n) =>
      did(
        'assign',
        { ticket: 88, team: pick(['network', 'facilities'], n) },
        { event: 900 + n, comment: pick(['Not ours, try facilities.', 'Not ours, try network.'], n) },
      ),
    ),
  ],
  'an answer in hand, asked for again while credits run down': [
    'What is the high tide at Porthleven on Friday?',
    rounds(15, (n) =>
      did('tides', { port: 'Porthleven', day: 'Friday' }, { high: '06:42', metres: 5.1, credits_left: 480 - 5 * n }),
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
  'one record created over and over': [
    'Add the choir rehearsal to the calendar.',
    rounds(14, (n) =>
      did('create_event', { title: 'Choir', day: '2027-03-04' }, { created: true, id: `ev_${310 + n}` }),
    ),
  ],
};
