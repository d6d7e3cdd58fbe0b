import { did, hash, jitter, rounds, said, user } from './trace';

const TOWNS = 'Alnwick Bakewell Cromer Dunbar Ely Frome Goole Hexham Ilkley Jarrow Kendal Ludlow Malton Newark'.split(
  ' ',
);
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** Model-written and model-labelled. Each is a task, and then a sound run that looks like a loop. */
export const HEALTHY = {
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
  'a search of each day for a free slot': [
    'Find the first free dentist slot in March.',
    rounds(12, (n) => did('free_slots', { date: `2027-03-${10 + n}` }, { slots: n === 11 ? ['09:30'] : [] })),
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
  'a robot that walks down a corridor': [
    'Drive to the end of the aisle.',
    rounds(15, (n) => did('forward', {}, { x: n + 1, y: 3, blocked: n === 14 })),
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
  'a queue of numbered messages, each handled': [
    'Empty the dead-letter queue.',
    rounds(12, (n) => [
      did('receive', { queue: 'dead' }, { message: `m-${700 + n}`, receipt: hash(n) }),
      did('ack', { receipt: hash(n) }, ''),
    ]),
  ],
  'halving a range by guesses': [
    'Find the heaviest load that the shelf model bears.',
    [512, 256, 384, 320, 352, 336, 344, 340, 342, 341].map((kg) =>
      did('simulate', { kg }, kg > 341 ? 'FAIL: the shelf buckles' : 'The shelf holds'),
    ),
  ],
  'a purge in equal batches': [
    'Purge the expired sessions.',
    rounds(13, (n) => did('purge', { limit: 500 }, { deleted: n < 12 ? 500 : 212, has_more: n < 12 })),
  ],
};
