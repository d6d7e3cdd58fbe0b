import { call, tableOf } from '../testing/story';
import { compact } from './compact';

/** One step for each size of history, which is what it is whether compacted or not. */
const sizes = (...list) => list.map((input, n) => ({ input, calls: [call('read', { n })] }));

tableOf(
  compact,
  [
    {
      name: 'a history past the size',
      steps: sizes(0, 100, 200, 2001, 10),
      fires: ['rewrite at 3'],
      says: '2,001 tokens',
    },
    { name: 'once there is a turn to spare', steps: sizes(0, 5000, 5000, 5000, 10), fires: ['rewrite at 3'] },
    {
      name: 'not on every step when what is kept is itself too long',
      options: { atTokens: 2000, keep: 3 },
      steps: sizes(0, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000),
      fires: ['rewrite at 4', 'rewrite at 7', 'rewrite at 10'],
    },
    {
      name: 'sooner if the history doubles',
      options: { atTokens: 2000, keep: 4 },
      steps: sizes(0, 0, 0, 0, 0, 3000, 9000, 9000),
      fires: ['rewrite at 5', 'rewrite at 7'],
    },
    {
      name: 'a note, once',
      options: { atTokens: 2000, keep: 1, action: 'note' },
      steps: sizes(0, 0, 3000, 4000, 5000, 6000, 7000),
      fires: ['note at 2'],
    },
    { name: 'a history at the size', steps: sizes(0, 100, 200, 2000, 2000), gauge: 1000 },
    { name: 'a long history that is all to be kept', steps: sizes(0, 9000, 9000) },
  ],
  { options: { atTokens: 2000, keep: 2 } },
);
