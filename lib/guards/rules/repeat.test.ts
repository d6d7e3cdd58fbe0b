import { call, fails, tableOf, times, tool } from '../testing/story';
import { repeat } from './repeat';

const ids = ['A-1042', 'A1042', 'a-1042', 'A 1042', 'a_1042', 'A-1042'];
const lookUp = call('get_order', { id: 'A-17' }, 'shipped');
const caught = ['nudge at 3', 'stop at 5'];
const editing = [tool('edit', 'modify'), tool('run_tests')];

tableOf(repeat, [
  {
    name: 'one id, respelled, with a bare error',
    steps: ids.map((id) => fails('get_order', { id })),
    fires: caught,
    says: 'Steps 1, 2 and 3 made the same get_order call and got the same error. Only case, spaces or punctuation changed, so they count as one call.',
    outcomes: ['error', 'error', 'error', 'error', 'skipped'],
    gauge: 5,
  },
  {
    name: 'an error that echoes each spelling',
    steps: ids.map((id) => fails('get', { id }, `No ${id}`)),
    fires: caught,
  },
  {
    name: 'Chinese, respelled',
    steps: ['退款 政策', '退款政策', '退款，政策', '退款政策？', '退款、政策'].map((q) =>
      call('搜索', { q }, '没有找到'),
    ),
    fires: caught,
  },
  {
    name: 'a higher threshold',
    options: { threshold: 5 },
    steps: times(9, lookUp),
    fires: ['nudge at 5', 'stop at 7'],
  },
  {
    name: 'results that differ in clocks and request ids',
    steps: times(6, (n) => call('get', {}, { state: 'gone', at: `10:00:1${n}`, requestId: `r${n}`, took: 9 * n })),
    fires: caught,
  },
  {
    name: 'calls that differ in a nonce',
    steps: times(6, (n) => fails('pay', { to: 'Mill Lane', nonce: `9f${n}c2ab7e41d` }, 'Declined')),
    fires: caught,
  },
  {
    name: 'a gauge that only wanders',
    steps: times(12, (n) => call('get', {}, `${(n * 37) % 50} kg`)),
    fires: ['nudge at 4', 'stop at 6'],
  },
  {
    name: 'a poll that never ends, much later',
    steps: times(15, call('job', {}, 'pending')),
    fires: ['nudge at 12', 'stop at 14'],
  },
  {
    name: 'changing results, when only the call is matched',
    options: { match: 'call' },
    steps: ['red', 'green', 'blue', 'pink', 'grey'].map((colour) => call('next', {}, colour)),
    fires: caught,
  },
  {
    name: 'a blocked call, which carries the streak on',
    options: { action: ['nudge', 'block', 'stop'] },
    steps: times(7, lookUp),
    fires: ['nudge at 3', 'block at 5', 'stop at 6'],
  },
  { name: 'a note, once', options: { action: 'note' }, steps: times(8, lookUp), fires: ['note at 3'] },
  {
    name: 'a look that is made again while the steps between bring news',
    steps: ['red', 'green', 'blue', 'pink', 'grey', 'teal'].flatMap((word, n) => [lookUp, call('page', { n }, word)]),
  },
  {
    name: 'one long command, tweaked, with the same answer',
    steps: ['', '-a', '-b', '-c', '-d'].map((flag) =>
      call('sh', { line: `du -h ${flag} /srv/data | sort -n | tail -1` }, '4K'),
    ),
    fires: caught,
    says: 'Steps 1, 2 and 3 made nearly the same sh call and got the same result.',
  },
  { name: 'two equal calls', steps: times(2, lookUp), gauge: 2 },
  { name: 'a poll of eight', steps: times(8, call('job', {}, { status: 'pending' })) },
  { name: 'a poll in Chinese', steps: times(8, call('查询', {}, { 状态: '转码中' })) },
  { name: 'a count that nears its total', steps: times(20, (n) => call('job', {}, `Copied ${n} of 20`)) },
  { name: 'a batch with equal answers', steps: times(12, (n) => call('get_order', { id: `A-${n}` }, 'shipped')) },
  { name: 'repeats that the task asks for', task: 'Ping the host 10 times.', steps: times(10, call('ping', {}, 'up')) },
  {
    name: 'the same failing test after each new edit',
    tools: editing,
    steps: times(6, (n) => [call('edit', { text: `try ${n}` }), call('run_tests', {}, '1 failed')]).flat(),
  },
]);
