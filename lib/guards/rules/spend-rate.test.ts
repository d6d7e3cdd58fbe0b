import { call, tableOf, times } from '../testing/story';
import { spendRate } from './spend-rate';

/** A step that costs this many cents and takes this many seconds. */
const spend = (cents, seconds) => ({
  calls: [call('read', {}, 'ok', { ms: 0 })],
  input: cents * 1000,
  output: 0,
  ms: seconds * 1000,
});

tableOf(
  spendRate,
  [
    { name: 'a slow, long run', steps: times(30, spend(10, 20)) },
    { name: 'one quick first call', steps: [spend(5, 0.1)] },
    {
      name: 'a burst, noted once',
      steps: times(8, spend(10, 1)),
      fires: ['note at 2'],
      says: '$1.20 a minute',
      status: 'answered',
    },
    { name: 'a burst late in a calm run', steps: [...times(20, spend(1, 30)), spend(150, 1)], fires: ['note at 21'] },
    {
      name: 'two bursts with calm between',
      steps: [spend(200, 20), spend(1, 70), spend(200, 1)],
      fires: ['note at 1', 'note at 3'],
    },
    {
      name: 'set to stop',
      options: { usdPerMinute: 1, action: 'stop' },
      steps: [spend(50, 1)],
      fires: ['stop at 1'],
      gauge: 3,
    },
    {
      name: 'a model with no price',
      price: null,
      steps: times(3, spend(1, 1)),
      fires: ['note at 1'],
      says: 'no known price',
    },
  ],
  { options: { usdPerMinute: 1 } },
);
