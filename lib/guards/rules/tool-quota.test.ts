import { call, tableOf, times, tool } from '../testing/story';
import { toolQuota } from './tool-quota';
import { validCall } from './valid-call';

const read = call('read');
const list = call('list');

tableOf(toolQuota, [
  { name: 'exactly the defaults', steps: times(5, times(10, read)), gauge: 50 },
  {
    name: 'only the calls over the quota of a step',
    options: { perStep: 2 },
    steps: [times(4, read), times(2, read)],
    fires: ['block at 1', 'block at 1'],
    advises: 'in a later step',
    outcomes: ['ok', 'ok', 'blocked', 'blocked', 'ok', 'ok'],
    status: 'answered',
    gauge: 4,
  },
  {
    name: 'big steps now and then',
    options: { perStep: 1 },
    steps: times(3, [[read, read], read]).flat(),
    fires: ['block at 1', 'block at 3', 'block at 5'],
    status: 'answered',
  },
  {
    name: 'big steps in a row',
    options: { perStep: 1 },
    steps: times(5, [read, read]),
    fires: ['block at 1', 'block at 2', 'stop at 3'],
  },
  {
    name: 'a run that keeps calling',
    options: { total: 2 },
    steps: times(9, read),
    fires: ['block at 3', 'block at 4', 'stop at 5'],
    says: 'quota of 2 calls in the run',
  },
  {
    name: 'a number for every tool',
    options: { perTool: 1 },
    steps: [read, list, list],
    fires: ['block at 3'],
    says: '1 call of list',
  },
  {
    name: 'a map by name, whose blocked calls leave room for others',
    options: { total: 3, perTool: { read: 1 } },
    steps: [[read, read, read, list, list]],
    fires: ['block at 1', 'block at 1'],
    outcomes: ['ok', 'blocked', 'blocked', 'ok', 'ok'],
  },
  {
    name: 'calls that another guard blocked',
    options: { total: 1 },
    alongside: [[validCall]],
    tools: [tool('read')],
    steps: [call('raed'), read],
    gauge: 1,
  },
  {
    name: 'giving up once the quota is used',
    options: { total: 1 },
    steps: [read, call('give_up', { reason: 'No calls left.' })],
    status: 'gave-up',
  },
  {
    name: 'a note, once',
    options: { total: 1, action: 'note' },
    steps: times(5, read),
    fires: ['note at 2'],
    gauge: 5,
  },
]);
