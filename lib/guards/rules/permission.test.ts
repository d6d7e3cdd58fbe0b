import { call, tableOf, tool } from '../testing/story';
import { permission } from './permission';

const tools = [tool('read'), tool('refund', 'destructive', { requires: ['orders:read', 'money'] })];

tableOf(
  permission,
  [
    { name: 'a tool that requires nothing', steps: [call('read')], gauge: 0 },
    {
      name: 'all that it requires is granted',
      options: { granted: ['money', 'orders:read'] },
      steps: [call('refund')],
    },
    {
      name: 'nothing is granted',
      steps: [call('refund')],
      fires: ['block at 1'],
      says: '"orders:read" and "money"',
      outcomes: ['blocked'],
    },
    {
      name: 'only part is granted',
      options: { granted: ['orders:read'] },
      steps: [call('refund')],
      fires: ['block at 1'],
      says: 'permission "money"',
    },
    {
      name: 'a ladder climbs though other calls come between',
      options: { action: ['block', 'stop'] },
      steps: [call('refund'), call('read'), call('refund')],
      fires: ['block at 1', 'stop at 3'],
      gauge: 2,
    },
  ],
  { tools },
);
