import { expect, test } from 'vitest';
import { givesCause, readFailure } from './failures';
import { toneOf } from './results';
import { termsOf } from './terms';
import { isWritingName } from './verbs';

test.each([
  ['Permission denied', 'failed'],
  ['cat: /etc/shadow: Permission denied', 'failed'],
  ['Error: user not found', 'failed'],
  ['TypeError: x is not a function', 'failed'],
  ['503 Service Unavailable', 'failed'],
  ['Exit code 2\nmake: nothing to do', 'failed'],
  ['{"ok":false}', 'failed'],
  ['{"error":{"code":"GONE"}}', 'failed'],
  ['{"code":404,"message":"Gone"}', 'failed'],
  ['权限不足', 'failed'],
  ['{"status":"cancelled"}', 'bad-news'],
  ['Order A-17: the delivery failed', 'bad-news'],
  ['Error rate is 2%', 'bad-news'],
  [`ERROR disk full\n${'INFO retrying\n'.repeat(60)}`, 'bad-news'],
  ['{"status":"pending","rows":[]}', 'waiting'],
  ['处理中', 'waiting'],
  ['No results.', 'empty'],
  ['[]', 'empty'],
  ['', 'empty'],
  ['{"code":450,"name":"Bolt"}', 'fine'],
  ['500 items in stock', 'fine'],
  ['12 passed, 0 failed', 'fine'],
  ['{"error":null,"total":3}', 'fine'],
])('%j reads as %s', (text, tone) => expect(toneOf({ text, isError: false })).toBe(tone));

test.each([
  ['{"error":{"missingFields":["id"]}}', 'missing-input', true],
  ['Access denied. Try again later.', 'forbidden', true],
  ['Do not retry this call.', 'final', true],
  ['No such order. Check the id and try again.', 'absent', true],
  ['The request timed out.', 'timeout', true],
  ['Rate limit reached', 'transient', true],
  ['Something went wrong. Try again later.', 'transient', false],
  ['Unknown error', 'unknown', false],
  ['Error in get_order for A-17', 'unknown', false],
  ['The account is locked', 'unknown', true],
  ['订单不存在', 'absent', true],
  ['系统错误', 'unknown', false],
])('the cause of %j is %s', (text, cause, isGiven) => {
  const failure = readFailure(text);
  expect([failure.cause, givesCause(failure, '{"id":"A-17"}', termsOf('get_order'))]).toEqual([cause, isGiven]);
});

test.each([
  ['close_ticket', true],
  ['deleteUser', true],
  ['删除文件', true],
  ['fx_close', false],
  ['refund_status', false],
  ['bash', false],
  ['frobnicate', false],
])('%s writes: %s', (name, writes) => expect(isWritingName(name)).toBe(writes));

test('forms of a word, and its Chinese, are one term', () => {
  expect(termsOf('the cancelled orders')).toEqual(termsOf('cancel 订单'));
});
