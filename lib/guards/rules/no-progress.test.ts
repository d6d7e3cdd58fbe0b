import { call, fails, tableOf, times, tool } from '../testing/story';
import { noProgress } from './no-progress';

const queries = [
  'dog rules',
  'pets at work',
  'animal policy',
  'canine visitors',
  'puppy desk',
  'hound',
  'kennel',
  'leash',
];
const search = (result) => queries.map((query) => call('search', { query }, result(query)));
const words = 'ant bee cat dog eel fox gnu hen imp jay kid lynx'.split(' ');
const afterOneAnswer = ['nudge at 6', 'stop at 7'];
const caught = ['nudge at 5', 'stop at 6'];

tableOf(noProgress, [
  { name: 'a reworded search that stays empty', steps: search(() => []), fires: caught, gauge: 6 },
  {
    name: 'an empty answer that echoes the query',
    steps: search((query) => `No results for ${query}`),
    fires: afterOneAnswer,
  },
  {
    name: 'the same in Chinese',
    steps: ['带狗上班', '宠物规定', '动物政策', '犬只入内', '办公室养猫', '小狗', '牵引绳'].map((q) =>
      call('搜索', { q }, `没有找到与“${q}”有关的内容`),
    ),
    fires: afterOneAnswer,
  },
  { name: 'a lower limit', options: { steps: 2 }, steps: search(() => []), fires: ['nudge at 2', 'stop at 3'] },
  {
    name: 'after a productive start, with more time to heed the nudge',
    steps: [
      ...words.slice(0, 8).map((word, n) => call('read', { n }, word)),
      ...times(9, call('read', { n: 0 }, 'ant')),
    ],
    fires: ['nudge at 13', 'stop at 16'],
  },
  { name: 'one call over and over', steps: times(8, call('get', {}, 'The same')), fires: afterOneAnswer },
  { name: 'guessed ids', steps: times(8, (n) => fails('get', { id: `A-10${n}` })), fires: caught },
  {
    name: 'paging past the end',
    steps: times(9, (page) => call('list', { page }, { page, items: page === 0 ? words : [] })),
    fires: afterOneAnswer,
  },
  {
    name: 'replies that are cut off',
    steps: words.map((say) => ({ say, cutOff: true })),
    fires: caught,
  },
  { name: 'calls that are cut off', steps: times(8, { calls: [call('get')], cutOff: true }), fires: caught },
  { name: 'empty replies', steps: times(8, ''), fires: caught },
  {
    name: 'news just in time',
    steps: [...search(() => []).slice(0, 4), call('read', {}, 'Dogs are welcome')],
    gauge: 0,
  },
  { name: 'a poll of eight', steps: times(8, call('job', {}, 'pending')) },
  { name: 'ten pages', steps: times(10, (page) => call('list', { page }, { items: [`row-${page}`], more: true })) },
  { name: 'a batch with equal answers', steps: times(12, (n) => call('get', { id: `A-${n}` }, { status: 'shipped' })) },
  {
    name: 'a batch of misses from the task',
    task: `Check these names: ${words.join(', ')}.`,
    steps: words.map((name) => fails('get', { name }, 'Not found')),
  },
  {
    name: 'a batch of misses from a result',
    steps: [call('list', {}, words), ...words.map((name) => call('recalls', { name }, []))],
  },
  {
    name: 'edit-test rounds',
    tools: [tool('edit', 'modify'), tool('run_tests')],
    steps: words.flatMap((text) => [call('edit', { text }), call('run_tests', {}, '1 failed')]),
  },
]);
