import { call, tableOf, times, tool } from '../testing/story';
import { cycle } from './cycle';

const look = (name) => call('look', { name }, `All about ${name}: ${[...name].reverse().join('')}`);
const round = (count, ...names) => times(count, names.map(look)).flat();
const set = (size) => call('set_size', { size }, 'Saved.');
const check = (result) => call('check', {}, result);
const tools = [tool('set_size', 'modify'), tool('check'), tool('look')];

tableOf(
  cycle,
  [
    {
      name: 'two calls in turn',
      steps: round(4, 'map', 'list'),
      fires: ['nudge at 4', 'stop at 6'],
      says: 'The same 2 calls (look → look) came round 2 times',
      gauge: 3,
    },
    { name: 'Chinese', steps: round(4, '地图', '清单'), fires: ['nudge at 4', 'stop at 6'] },
    {
      name: 'a long sequence',
      steps: round(3, ...'ant bee cat dog eel fox gnu hen imp'.split(' ')),
      fires: ['nudge at 18', 'stop at 23'],
    },
    {
      name: 'a sequence that holds one call twice',
      steps: round(4, 'map', 'home', 'list', 'home'),
      fires: ['nudge at 8', 'stop at 10'],
    },
    {
      name: 'more rounds',
      options: { rounds: 4 },
      steps: round(6, 'map', 'list'),
      fires: ['nudge at 8', 'stop at 10'],
    },
    {
      name: 'two edits that undo each other',
      steps: times(4, [set(6), set(8)]).flat(),
      fires: ['nudge at 4', 'stop at 6'],
      advises: 'undo each other',
    },
    {
      name: 'the same, with a check after each',
      steps: times(4, [set(6), check('Too small'), set(8), check('Too wide')]).flat(),
      fires: ['nudge at 7', 'stop at 11'],
    },
    { name: 'one call over and over, which is a repeat', steps: round(8, 'map') },
    { name: 'an edit that is tried and taken back', steps: [set(6), check('Fine'), set(8), check('Too wide'), set(6)] },
    { name: 'new edits, each checked', steps: times(8, (n) => [set(n), check('Too small')]).flat() },
    {
      name: 'two polls in turn',
      steps: times(5, [call('look', { job: 'a' }, 'pending'), call('look', { job: 'b' }, 'queued')]).flat(),
    },
    {
      name: 'an index between new pages',
      steps: ['ant', 'bee', 'cat', 'dog'].flatMap((name) => round(1, 'index', name)),
    },
  ],
  { tools },
);
