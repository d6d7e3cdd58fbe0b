import { expect, test } from 'vitest';
import { builtCommand } from './testing/command';

const { start, write } = builtCommand();

test('the process lives until a JavaScript check has its verdict, and no longer', async () => {
  const { ended } = start(['run', write('check.json', { task: 'Go.', expect: { code: 'return false' } })]);
  expect(await ended).toMatchObject({ code: 1, stdout: expect.stringContaining('check returned false') });
});
