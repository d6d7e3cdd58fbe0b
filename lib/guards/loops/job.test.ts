import { expect, test } from 'vitest';
import { wishesOf } from './job';

test.each([
  ['Ping it 10 times', 10],
  ['Take fourteen readings', 14],
  ['测试12次', 12],
  ['重复二十五遍', 25],
  ['每十分钟看一次，持续两个小时', 13],
  ['查一下G1234次列车', 0],
  ['查一下G12次列车', 0],
  ['第3次提交有问题', 0],
  ['第十二次会议', 0],
  ['See whether job A-17 runs', 0],
  ['It is 2.5 times slower', 0],
  ['It often times out', 0],
  ['Ping it 9000 times', 100],
  ['Look every second for 24 hours', 100],
])('"%s" asks for %i repetitions', (task, rounds) => {
  expect(wishesOf(task).rounds).toBe(rounds);
});

test.each([
  ['Run 8 on/off cycles, then sixteen more.', [8, 16]],
  ['打印 16 张，再跑三十圈', [16, 30]],
  ['Order A-17 of 2026-05-12 at 9:30, 2.5 kg, 45%, G12, invoice 8841', []],
])('the counts in "%s" are %j', (task, counts) => {
  expect(wishesOf(task).counts).toEqual(counts);
});
