import { call, fails, tableOf, times, tool } from '../testing/story';
import { cycle } from './cycle';
import { failure } from './failure';
import { noProgress } from './no-progress';
import { repeat } from './repeat';
import { staleRead } from './stale-read';

const path = 'config.yaml';
const read = (text, more = {}) => call('read_file', { path, ...more }, text);
const write = (content) => call('write_file', { path, content }, 'Saved.');
const edit = (find, replace) => call('edit_file', { path, find, replace }, 'Saved.');
const [before, after] = ['timeout: 30', 'timeout: 60'];
const tools = [
  tool('read_file'),
  tool('lint'),
  tool('sleep'),
  tool('write_file', 'modify'),
  tool('edit_file', 'modify'),
];

tableOf(
  staleRead,
  [
    {
      name: 'the old content after each write',
      steps: [read(before), ...times(4, [write(after), read(before)]).flat()],
      fires: ['nudge at 3', 'stop at 7'],
      says: 'read_file still shows the old content, although write_file changed it at step 2.',
      gauge: 3,
    },
    {
      name: 'reading again and again',
      steps: [read(before), edit(before, after), ...times(4, read(before))],
      fires: ['nudge at 3', 'stop at 5'],
    },
    {
      name: 'before any other Loops guard stops the run',
      alongside: [[repeat], [cycle], [noProgress], [failure]],
      steps: [read(before), ...times(5, [write(after), read(before), call('lint', {}, 'Too low')]).flat()],
      fires: ['nudge at 3', 'stop at 9'],
    },
    { name: 'no read before the write', steps: [edit(before, after), read(before)], fires: ['nudge at 2'] },
    {
      name: 'a deleted line that is still there',
      steps: [read(before), edit(before, ''), read(before)],
      fires: ['nudge at 3'],
    },
    { name: 'Chinese', steps: [read('周一休息'), write('周二休息'), read('周一休息')], fires: ['nudge at 3'] },
    { name: 'the new content', steps: [read(before), write(after), read(after), read(after)] },
    {
      name: 'the new content, with line numbers',
      steps: [write(`${after}\nretries: 2`), read(`1 ${after}\n2 retries: 2`)],
    },
    { name: 'a write of what was already there', steps: [read(before), write(before), read(before)] },
    { name: 'a write that failed', steps: [read(before), fails('write_file', { path, content: after }), read(before)] },
    { name: 'another file', steps: [read('x', { path: 'b.txt' }), write(after), read('x', { path: 'b.txt' })] },
    { name: 'another part of the file', steps: [read('x', { line: 90 }), write(after), read('x', { line: 90 })] },
    {
      name: 'a check that passes before and after',
      steps: times(4, (n) => [write(`v${n}`), call('lint', { path }, 'Clean')]).flat(),
    },
    {
      name: 'waiting for a write to spread',
      steps: [read(before), write(after), ...times(4, [call('sleep'), read(before)]).flat()],
    },
  ],
  { tools },
);
