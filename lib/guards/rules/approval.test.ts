import { call, tableOf, tool } from '../testing/story';
import { approval } from './approval';

const tools = [
  tool('read'),
  tool('draft', 'create'),
  tool('edit', 'modify'),
  tool('refund', 'destructive'),
  tool('give_up'),
];
const refused = call('refund', { id: 'B' }, 'ok', { deny: true });

tableOf(
  approval,
  [
    { name: 'calls below the level', steps: [call('read'), call('draft')], gauge: 0 },
    { name: 'calls at and above it', steps: [call('edit'), call('refund')], fires: ['ask at 1', 'ask at 2'], gauge: 2 },
    { name: 'a lower level', options: { from: 'create' }, steps: [call('draft')], fires: ['ask at 1'] },
    { name: 'giving up, at any level', options: { from: 'read-only' }, steps: [call('give_up')], status: 'gave-up' },
    {
      name: 'one approved and one denied in the same step',
      steps: [[call('refund', { id: 'A' }), refused]],
      fires: ['ask at 1', 'ask at 1'],
      outcomes: ['ok', 'denied'],
    },
    {
      name: 'the same call again needs its own yes',
      steps: [call('edit'), call('edit')],
      fires: ['ask at 1', 'ask at 2'],
    },
    {
      name: 'an edit is not asked about again',
      steps: [call('edit', {}, 'ok', { edit: { line: 2 } })],
      fires: ['ask at 1'],
      outcomes: ['ok'],
    },
    {
      name: 'a ladder climbs when a denied call comes back',
      options: { action: ['ask', 'stop'] },
      steps: [call('edit'), call('edit'), refused, refused],
      fires: ['ask at 1', 'ask at 2', 'ask at 3', 'stop at 4'],
    },
    {
      name: 'set to block',
      options: { action: 'block' },
      steps: [call('refund')],
      fires: ['block at 1'],
      outcomes: ['blocked'],
    },
  ],
  { tools },
);
