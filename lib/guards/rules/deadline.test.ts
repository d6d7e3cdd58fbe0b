import { call, hangs, tableOf, times } from '../testing/story';
import { deadline } from './deadline';

const slow = (ms) => call('build', {}, 'built', { ms });

tableOf(deadline, [
  { name: 'a quick run', steps: times(3, call('read')), gauge: 0.43 },
  { name: 'a tool that answers at the last moment', steps: [slow(30_000)], status: 'answered' },
  { name: 'a tool that hangs', steps: [hangs('build')], fires: ['stop at 1'], says: 'no answer within 30 s' },
  {
    name: 'time that runs out during a tool call',
    options: { seconds: 10 },
    steps: [slow(6000), slow(6000)],
    fires: ['stop at 2'],
    outcomes: ['ok', 'timeout'],
    gauge: 10,
  },
  {
    name: 'time that runs out during a reply',
    options: { seconds: 1 },
    steps: [{ say: 'Slowly.', ms: 5000 }],
    fires: ['stop at 1'],
    status: 'stopped',
    gauge: 1,
  },
  {
    name: 'a note cuts nothing off',
    options: { seconds: 1, action: 'note' },
    steps: [slow(6000), slow(6000)],
    fires: ['note at 1'],
    outcomes: ['ok', 'ok'],
  },
  {
    name: 'a person is asked once a step',
    options: { seconds: 1, action: 'ask' },
    goOn: true,
    steps: [slow(6000), slow(6000)],
    fires: ['ask at 1', 'ask at 2'],
    status: 'answered',
  },
]);
