import { expect, test } from 'vitest';
import { GUARDS, guardsSchema } from '../guards/registry';
import { readGuardsFile, readLimitsFile } from './guards-file';
import { limitsAsCode, limitsAsFile } from './limits-export';

const awkward = ["it's", '$x`\\', '*/ # a: b', '订单\n'];

test.each([
  ['defaults', {}],
  ['every example', Object.fromEntries(GUARDS.map(({ id, example }) => [id, example ?? true]))],
  ['every guard off', Object.fromEntries(GUARDS.map(({ id }) => [id, false]))],
  ['awkward text', { permission: { granted: awkward }, 'tool-quota': { perTool: { 'a.b-c': 1 } } }],
])('the file and the code both hold the very same limits: %s', (_name, guards) => {
  const settings = guardsSchema.parse(guards);
  expect(guardsSchema.parse(readGuardsFile(limitsAsFile(guards)))).toEqual(settings);
  const [, literal] = /const guards: Guards = (\{\n.*?\n?\});\n\n/s.exec(limitsAsCode(guards));
  expect(guardsSchema.parse(new Function(`return ${literal}`)())).toEqual(settings);
});

test('only the options that the user set are spelled out, a default among them', () => {
  const guards = { 'max-steps': { limit: 100 }, deadline: { seconds: 300 }, repeat: false, 'plan-first': null };
  const file = readGuardsFile(limitsAsFile(guards));
  expect(file).toMatchObject({ ...guards, 'plan-first': true, 'tool-quota': true, budget: true, permission: false });
  expect(limitsAsFile(guards)).not.toMatch(/action|total|usd/);
  expect(limitsAsCode(guards)).toContain(
    "{\n  'max-steps': { limit: 100 },\n  deadline: { seconds: 300 },\n  repeat: false,\n  'plan-first': true,\n};",
  );
});

test('the file has the levels that are known, and leaves the other tools to ask', () => {
  const tools = [
    { name: 'refund', sideEffect: 'destructive' },
    { name: 'look', sideEffect: 'read-only', sideEffectUnknown: true },
  ];
  expect(readLimitsFile(limitsAsFile({}, tools)).tools).toEqual({ refund: 'destructive' });
});
