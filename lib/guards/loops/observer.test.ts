import { expect, test } from 'vitest';
import { cycle } from '../rules/cycle';
import { failure } from '../rules/failure';
import { noProgress } from '../rules/no-progress';
import { repeat } from '../rules/repeat';
import { call, fails, playStory, times, tool } from '../testing/story';

/** Plays the calls as a log holds them, with no side effect declared. */
async function isStopped(task, steps) {
  const names = new Set(steps.flatMap((step) => step.calls ?? step).map(({ name }) => name));
  const tools = [...names].map((name) => tool(name, 'read-only', { sideEffectUnknown: true }));
  const story = await playStory(repeat, { task, steps, tools, alongside: [[cycle], [noProgress], [failure]] });
  return story.ended.status !== 'answered';
}

const rounds = (count, make) => times(count, make).flat();
const idOf = (n) => `a${n}f3c${n * 7}e9b2d`;

const copyName = (n) => `${'Copy of '.repeat(n)}Budget`;
const copy = (n) => call('duplicate', { sheet: copyName(n) }, `Made ${copyName(n + 1)}`);
const trap = (n) => call('fetch', { url: `/shop${'/more'.repeat(n)}` }, `Link: /shop${'/more'.repeat(n + 1)}`);
const forward = (n) => call('查看邮件', {}, `主题：${'转发：'.repeat(n)}请假单`);
const bar = (n) => call('look', {}, '#'.repeat(3 * n + 3).padEnd(45, '.'));

const shrink = (size) => (n) => fails('upload', { file: 'map.jpg', quality: 95 - 5 * n }, `Too big: ${size(n)} kB`);
const trim = (n) => fails('配平', { 飞机: 'B-12', 配重: 100 + 5 * n }, `失败：偏差 ${60 - 4 * n}，上限 8`);
const guess = (n) => fails('unlock', { door: 'lab', pin: 4410 + n }, `Wrong code. ${20 - n} tries left.`);

const LANGUAGES = 'de fr es it pt nl sv da fi pl'.split(' ');
const translate = (n) => [
  call('translate', { language: LANGUAGES[n] }, 'Finished without warnings.'),
  call('glossary', {}, 'Glossary is in order.'),
  call('licence', {}, 'Licence is valid.'),
];
const idle = (n) => translate(Math.min(n, 2));

const addRow = (n) => call('add_row', { sheet: 25, text: 'Total' }, `The sheet has ${n + 3} rows.`);
const stack = (n) => call('add_crate', { pallet: 'north' }, `The pallet holds ${n + 3} crates.`);

const REFUSALS = ['We do not stock that part, ask', 'That is not a part for us, so try'];
const DEPOTS = ['Leeds', 'York', 'Hull', 'Bath'];
const refer = (n) => call('ask', { depot: DEPOTS[n % 4] }, `${REFUSALS[(n >> 2) % 2]} ${DEPOTS[(n + 1) % 4]}`);
const FAULTS = 'printer scanner laptop monitor router badge phone camera speaker keyboard'.split(' ');
const complaint = (n) => call('take_ticket', { desk: 'it' }, `My ${FAULTS[n]} does not work at all`);

const remake = (n) => [
  call('create_room', { name: 'Review' }, { id: idOf(n), note: 'No projector' }),
  call('cancel_room', { id: idOf(n) }, 'ok'),
];
const made = (n) => call('create_vm', { size: 'small' }, { id: idOf(n) });
const ended = (n) => call('delete_vm', { id: idOf(n) }, 'ok');
const build = (n) => [made(n), call('build', { vm: idOf(n), language: LANGUAGES[n] }, 'ok'), ended(n)];
const purge = (n) => [call('oldest_spam', { box: 'in' }, { id: idOf(n) }), call('delete', { id: idOf(n) }, 'ok')];

const PURPOSES = ['Check the state', 'Look once more', 'Confirm it', 'Verify', 'Be certain', 'See the result'];
const explained = (n) => call('sh', { command: 'git status', description: PURPOSES[n] }, 'Nothing to commit');
const counted = (n) => call('price', { item: 'lamp' }, { price: 12, remaining: 4990 - 4 * n });
const mend = (n) => [
  call('engrave', {}, `Error in bar ${7 + ((n * 37) % 90)}`),
  call('fix', { bar: 7 + ((n * 37) % 90) }, 'ok'),
];
const jog = (n) => call('jog', { axis: 'Z', mm: 0.5 }, `ok, at ${20.5 + n / 2}`);
const queued = (n) => call('room', {}, `The service is unavailable. People ahead: ${410 - 31 * n}`);
const press = (n) => [
  call('snapshot', {}, `Upload a plan first. Button e${20 + 17 * n}`),
  { say: 'Trying again.', calls: [call('activate', { button: `e${20 + 17 * n}` }, 'ok')] },
];

test.each([
  ['a copy of each copy', 'Back it up.', times(12, copy)],
  ['a path that grows for ever', 'Crawl the shop.', times(12, trap)],
  ['a mail that is forwarded back and forth', '处理邮件。', times(12, forward)],
  [
    'tries whose error only hovers',
    'Get it under 500 kB.',
    times(
      12,
      shrink((n) => 900 + 20 * (n % 3)),
    ),
  ],
  [
    'tries whose error grows',
    'Get it under 500 kB.',
    times(
      12,
      shrink((n) => 900 + 20 * n),
    ),
  ],
  ['guesses that use up their tries', 'Open the lab.', times(12, guess)],
  ['a batch that sticks at one item', 'Translate the guide.', rounds(10, idle)],
  ['a write whose count nears the name of its target', 'Finish sheet 25.', times(12, addRow)],
  ['refusals that come round in other words', 'Find the part.', times(12, refer)],
  ['one command under ever new descriptions', 'Is it clean?', times(6, explained)],
  ['an answer beside a quota that is far from used up', 'Price it.', times(12, counted)],
  ['a new handle that the model says it is trying again', 'Submit it.', rounds(10, press)],
  ['making and undoing one thing', 'Get us a room.', rounds(8, remake)],
])('%s is stopped', async (_name, task, steps) => {
  expect(await isStopped(task, steps)).toBe(true);
});

test.each([
  ['a bar that fills', 'Watch it.', times(12, bar)],
  [
    'tries whose error nears the goal',
    'Get it under 500 kB.',
    times(
      12,
      shrink((n) => 980 - 40 * n),
    ),
  ],
  ['tries whose error nears its limit', '配平这架飞机。', times(12, trim)],
  ['a batch with chores between its items', 'Translate the guide.', rounds(10, translate)],
  ['a write whose count nears the goal', 'Stack it up to 40 crates.', times(30, stack)],
  ['a queue of complaints', 'Read the tickets.', times(10, complaint)],
  ['mending the place that each error names', 'Make it compile.', rounds(12, mend)],
  ['a write that moves a number until it takes effect', 'Lower it until it touches.', times(20, jog)],
  ['a refusal in which a queue gets shorter', 'Get in.', times(13, queued)],
  ['making, using and deleting', 'Build them all.', rounds(10, build)],
  ['clearing up after a batch', 'Start 12 machines, then clear up.', [...times(12, made), ...times(12, ended)]],
  ['deleting what a queue hands out', 'Clear the spam.', rounds(12, purge)],
])('%s is not stopped', async (_name, task, steps) => {
  expect(await isStopped(task, steps)).toBe(false);
});
