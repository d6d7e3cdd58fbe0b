import { call, tableOf, times, tool } from '../testing/story';
import { maxSteps } from './max-steps';
import { toolQuota } from './tool-quota';
import { validCall } from './valid-call';

const read = call('read');
const list = call('list');
const send = call('send');
const tools = [tool('read', 'read-only'), tool('send', 'create')];

tableOf(toolQuota, [
  { name: 'exactly the defaults', tools, alongside: [[maxSteps]], steps: times(5, times(10, send)), gauge: 50 },
  {
    name: 'one call past the defaults',
    tools,
    alongside: [[maxSteps]],
    steps: [times(11, send), ...times(4, times(10, send)), read],
    fires: ['block at 1', 'block at 6'],
  },
  {
    name: 'a long run that max steps allows',
    tools,
    alongside: [[maxSteps, { limit: 100 }]],
    steps: times(99, times(3, send)),
    status: 'answered',
  },
  {
    name: 'a burst past the share of a longer run',
    tools,
    alongside: [[maxSteps, { limit: 30 }]],
    steps: times(11, times(10, send)).with(10, [send]),
    fires: ['block at 11'],
    says: 'quota of 100 calls',
  },
  { name: 'any number of steps when max steps is off', tools, steps: times(400, send), gauge: 400 },
  { name: 'parallel reads', tools, alongside: [[maxSteps]], steps: times(14, [...times(12, read), send]), gauge: 28 },
  { name: 'a flood of reads', tools, steps: [times(101, read)], fires: ['block at 1'], says: '100 calls in one step' },
  {
    name: 'a total that is set, which counts every read and ignores max steps',
    options: { total: 50 },
    tools,
    alongside: [[maxSteps, { limit: 100 }]],
    steps: [times(51, read)],
    fires: ['block at 1'],
    gauge: 50,
  },
  {
    name: 'only the calls over the quota of a step',
    options: { perStep: 2 },
    steps: [times(4, read), times(2, read)],
    fires: ['block at 1', 'block at 1'],
    advises: 'in a later step',
    outcomes: ['ok', 'ok', 'blocked', 'blocked', 'ok', 'ok'],
    status: 'answered',
    gauge: 2,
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
