import { did, hash, jitter, pick, rounds, said, user } from './trace';

const TREES = 'alder ash beech birch cedar elm fir hazel holly larch lime maple oak pine rowan yew'.split(' ');
const TOWNS = 'Alnwick Bakewell Cromer Dunbar Ely Frome Goole Hexham Ilkley Jarrow Kendal Ludlow Malton Newark'.split(
  ' ',
);
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const HERBS = 'basil borage chervil chives dill fennel hyssop lovage marjoram mint sage sorrel tansy thyme'.split(' ');

/** Working through a list, a queue or pages. Each is a task and then a run, model-written and model-labelled. */
export const BATCHES = {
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
  'names set apart by spaces, none of them found': [
    `Which of these handles are free? ${TREES.map((w) => `@${w}wood`).join(' ')}`,
    TREES.map((w) => did('profile', { handle: `${w}wood` }, '404 user not found')),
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
  'samples that the user asked for': [
    'Take twelve readings of the well and average them.',
    rounds(12, (n) => did('measure', { well: 'north' }, { depth_cm: 410 + jitter(n, 6) })),
  ],
  'one mail to each of a list': [
    'Remind every branch about the stocktake.',
    did('list_branches', {}, TOWNS.map((town) => `${town} branch <${town.toLowerCase()}@shop.example>`).join('\n')),
    TOWNS.map((town) =>
      did(
        'notify',
        {
          to: `${town.toLowerCase()}@shop.example`,
          body: 'The stocktake is on Monday, so please close early on Sunday.',
        },
        'queued',
      ),
    ),
  ],
  'a shell check of each host in a list': [
    'See which of the tills have the bad driver.',
    did('shell', { command: 'cat tills.txt' }, rounds(14, (n) => `till-${n + 10}`).join('\n')),
    rounds(14, (n) => did('shell', { command: `ssh till-${n + 10} lsmod | grep -i badprint` }, '')),
  ],
  'a calendar that is paged by name': [
    'Open December.',
    MONTHS.map((month) =>
      did(
        'press',
        { key: 'PageDown' },
        `The planner shows the whole of ${month}. Use the arrow keys to choose a day, and press Enter to open it.`,
      ),
    ),
  ],
  'a queue of numbered messages, each handled': [
    'Empty the dead-letter queue.',
    rounds(12, (n) => [
      did('receive', { queue: 'dead' }, { message: `m-${700 + n}`, receipt: hash(n) }),
      did('ack', { receipt: hash(n) }, ''),
    ]),
  ],
  'a purge in equal batches': [
    'Purge the expired sessions.',
    rounds(13, (n) => did('purge', { limit: 500 }, { deleted: n < 12 ? 500 : 212, has_more: n < 12 })),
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
  'a drill in which the user answers in a word': [
    'Quiz me on herbs. I will say yes or no.',
    HERBS.map((herb, n) => [said(`Noted. Next question: is ${herb} a perennial?`), user(pick(['yes', 'no', 'no'], n))]),
  ],
  'a harvest that is counted every fifth step': [
    'Fill the barn with 6 bales.',
    rounds(6, (n) => [
      did('walk', { to: 'field' }, 'You are in the field.'),
      did('cut', {}, 'You cut hay.'),
      did('walk', { to: 'barn' }, 'You are in the barn.'),
      did('stack', {}, `The barn holds ${n + 1} bales.`),
    ]),
  ],
  'cells filled by a tool that says nothing': [
    'Enter the budget.',
    rounds(16, (n) => did('cell', { at: `B${n + 2}`, value: 100 + jitter(n, 900) }, '')),
  ],
  'a stream of readings': [
    'Export the sensor data.',
    rounds(16, (n) => did('next_chunk', {}, { values: rounds(6, (k) => jitter(n * 6 + k, 900) / 10) })),
  ],
};
