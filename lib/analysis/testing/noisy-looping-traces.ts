import { did, hash, NAMES, rounds } from './trace';

/** Loops in which something is new each time. */
export const NOISY_LOOPING = {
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
  'a cache buster': [
    'Get the price.',
    rounds(14, (n) =>
      did('http', { url: `https://x.org/price?_=${1700000000 + n * 37}` }, '<html>Please enable JavaScript</html>'),
    ),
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
  'a walk to and fro': [
    'Reach the exit.',
    rounds(18, (n) => did('move', { dir: n % 2 ? 'left' : 'right' }, { x: n % 2 ? 4 : 5, y: 2, turn: n + 10 })),
  ],
  'a wall with a step count': [
    'Reach the exit.',
    rounds(16, (n) => did('env', { action: 'north' }, `Step ${n + 1}: Nothing happens.`)),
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
  'a clock in words': [
    'Is it shipped?',
    rounds(16, (n) => did('track', { id: 'Z9' }, `Delivered to the front desk ${n + 3} minutes ago`)),
  ],
};
