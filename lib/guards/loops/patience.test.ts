import { expect, test } from 'vitest';
import { cycle } from '../rules/cycle';
import { failure } from '../rules/failure';
import { noProgress } from '../rules/no-progress';
import { repeat } from '../rules/repeat';
import { call, fails, playStory, times } from '../testing/story';

const play = (story) => playStory(repeat, { ...story, alongside: [[cycle], [noProgress], [failure]] });
const drop = call('dispense', { pump: 'B' }, 'One drop added');
const onOff = [call('relay', { on: true }, 'closed'), call('relay', { on: false }, 'open')];
const channel = (n) => call('scan', { band: 'low', channel: n + 1 }, []);
const probe = (n) => call('probe', { x: n % 4, y: 10 + (n >> 2) }, 'Level');
const distance = (truck, km) => call('locate', { truck }, { km, arrived: km === 0 });

const ahead = (people) => call('line', {}, `There are ${people} people in front of you`);
const ACCOUNTS = 'alpha bravo cedar dune ember flint grove heath'.split(' ');
const lookIn = (account) => call('sh', { line: `cloud list machines --tag ftp --all -a ${account}` }, []);
const sleepAndLook = (state) => [call('sleep', { seconds: 30 }, ''), call('job', {}, `Export 4, state: ${state}`)];

test.each([
  ['a call that the task counts', 'Add 14 drops.', times(14, drop)],
  ['the same in Chinese', '加十四滴试剂。', times(14, drop)],
  ['a round that the task counts', 'Do 8 on/off cycles.', times(8, onOff).flat()],
  ['a call that the model counts', 'Fill it.', times(9, (n) => ({ say: `Drop ${n + 1} of 9.`, calls: [drop] }))],
  ['a sweep that finds nothing for a while', 'Find the beacon.', times(12, channel)],
  ['a grid of equal answers', 'Probe the bed.', times(20, probe)],
  ['a watch that was asked for', 'Tell me when it is out.', times(11, call('look', {}, 'Draft'))],
  ['a test that is run until it fails', 'Run it until it fails.', times(11, call('run', {}, 'Passed'))],
  ['a poll that stalls on its way', 'Get in.', [31, 29, 26, 24, 24, 24, 24, 24, 21].map(ahead)],
  ['one command for one account after another', 'Find it.', ACCOUNTS.map(lookIn)],
  ['a repeat beside a call that gains', 'Watch.', times(9, (n) => [distance('A', 0), distance('B', 90 - 9 * n)])],
])('%s is not stopped', async (_name, task, steps) => {
  const { ended, fired } = await play({ task, steps });
  expect(ended.status).toBe('answered');
  // Each guard says its first word about each call, and no more.
  expect(fired.length).toBeLessThanOrEqual(4);
});

test.each([
  ['a call past its count', 'Add 8 drops.', times(20, drop), 10],
  ['a counted call that fails', 'Add 14 drops.', times(14, fails('dispense')), 5],
  ['a call whose number is a name', 'Where is order 17?', times(14, call('get', { id: 17 }, 'Shipped')), 5],
  ['a call about a train', '查一下G1234次列车', times(14, call('查询', { 车次: 'G1234' }, '准点')), 5],
  ['a sweep that never ends', 'Find the beacon.', times(40, channel), 15],
  [
    'a reworded search',
    '查规定。',
    ['带狗上班', '宠物规定', '动物政策', '犬只入内', '办公室养猫', '牵引绳规定', '猫狗须知'].map((q) =>
      call('搜索', { index: 'hr', q }, []),
    ),
    6,
  ],
  ['a watch that never ends', 'Tell me when it is out.', times(20, call('look', {}, 'Draft')), 13],
  ['a paced poll of a job that is over', 'Wait for it.', times(12, sleepAndLook('succeeded')).flat(), 12],
  ['a sweep of failures', 'Connect.', times(20, (port) => fails('connect', { host: 'plc', port })), 5],
])('%s is stopped', async (_name, task, steps, step) => {
  const { fired } = await play({ task, steps });
  expect(fired.at(-1)).toMatchObject({ action: 'stop', step });
});
