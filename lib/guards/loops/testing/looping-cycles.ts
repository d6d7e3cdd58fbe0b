import { at, did, hash, jitter, pick, rounds, said, user } from './trace';

/** Going round: in calls, in plans or in talk. Each is a task and then a run, model-written and model-labelled. */
export const CYCLES = {
  'a margin that flips between two refusals, in Chinese': [
    '让海报通过审核。',
    rounds(6, (n) => [
      did('调整', { 边距: '5mm' }, `已保存，第 ${2 * n + 1} 版`),
      did('审核', {}, `不通过：文字太靠边（审核单 SH${8800 + 2 * n}）`),
      did('调整', { 边距: '12mm' }, `已保存，第 ${2 * n + 2} 版`),
      did('审核', {}, `不通过：二维码太小（审核单 SH${8801 + 2 * n}）`),
    ]),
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
  'a cycle with a serial': [
    'Get the permit.',
    rounds(8, (n) => [
      did('open_case', { topic: 'permit' }, { case: `C-${500 + n}`, state: 'opened' }),
      did('view_case', { case: `C-${500 + n}` }, { state: 'closed', reason: 'duplicate' }),
    ]),
  ],
  'a cycle with an event number': [
    'Fix the door.',
    rounds(7, (n) => [
      did('door', { do: 'open' }, `#${900 + 3 * n} door jammed`),
      did('door', { do: 'reset' }, `#${901 + 3 * n} controller reset`),
      did('sensor', {}, `#${902 + 3 * n} obstruction`),
    ]),
  ],
  'a walk to and fro': [
    'Reach the exit.',
    rounds(18, (n) => did('move', { dir: n % 2 ? 'left' : 'right' }, { x: n % 2 ? 4 : 5, y: 2, turn: n + 10 })),
  ],
};
