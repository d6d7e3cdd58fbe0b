import { expect, test } from 'vitest';
import { GUARDS, guardsSchema } from '../guards/registry';
import { readGuardsFile } from './guards-file';
import { limitsAsCode, limitsAsFile } from './limits-export';

const awkward = ["it's", '$x`\\', '*/ # a: b', '订单\n'];

test.each([
  ['defaults', {}],
  ['every example', Object.fromEntries(GUARDS.map(({ id, example }) => [id, example ?? true]))],
  ['every guard off', Object.fromEntries(GUARDS.map(({ id }) => [id, false]))],
  ['awkward text', { permission: { granted: awkward }, 'tool-quota': { perTool: { 'a.b-c': 1 } } }],
])('the file and the code both hold the very same limits: %s', (_name, guards) => {
  const settings = guardsSchema.parse(guards);
  expect(readGuardsFile(limitsAsFile(settings))).toEqual(settings);
  const [, literal] = /const guards: Guards = (\{\n.*?\n?\});\n\n/s.exec(limitsAsCode(settings));
  expect(guardsSchema.parse(new Function(`return ${literal}`)())).toEqual(settings);
});
