import { expect, it } from 'vitest';
import { builtCommand, lookUp } from '../testing/command';

const { reins, write } = builtCommand();
const vague = {
  task: 'Find order A-1.',
  model: { behaviour: 'stubborn' },
  tools: [{ ...lookUp, responses: [{ read: 'orders/{{id}}' }, { error: 'Error' }] }],
};

it('lints to words and to JSON, and a fix given to --set clears its finding', async () => {
  const file = write('vague.json', vague);
  expect(await reins(['lint', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Its error gives no cause'),
  });
  const warnings = async (...args) =>
    JSON.parse((await reins(['lint', file, '--json', ...args])).stdout).findings.filter(
      ({ level }) => level === 'warning',
    );
  const [{ path, fix }] = await warnings();
  expect([path, fix.before]).toEqual(['tools.get_order.responses.1.error', 'Error']);
  expect(await warnings('--set', `${path}=${fix.after}`)).toEqual([]);
  expect((await reins(['lint', write('bad.json', { tools: 3 })])).code).toBe(2);
});

it('offers no fix for what a lesson locks', async () => {
  const lesson = { story: 'A story.', goal: 'A goal.', locked: ['system'] };
  const { stdout } = await reins([
    'lint',
    write('lesson.json', { ...vague, lesson, expect: { maxSteps: 3 } }),
    '--json',
  ]);
  const fixed = JSON.parse(stdout).findings.flatMap(({ path, fix }) => (fix ? path : []));
  expect([stdout.includes('no-leave'), fixed]).toEqual([true, ['tools.get_order.responses.1.error']]);
});
