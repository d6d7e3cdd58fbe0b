import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyLedger } from '../../core/ledger';
import { toNanos } from '../../core/money';
import { call, playStory, tableOf, times, tool } from '../testing/story';
import { budget } from './budget';

// Each step costs $0.011, and reserves $0.01104.
const reads = (count) => times(count, call('read'));

test('a refusal says why it needs far more than the estimate', () => {
  const watcher = budget.watch(budget.options.parse({ tokens: 900 }), { ledger: emptyLedger(), price: null });
  const input = { prompt: 40, tools: 60, history: 0, ceiling: 1100 };
  const { message } = watcher.on['turn-wanted']({ input, maxOutputTokens: 100, step: 0 });
  expect(message()).toContain('needs 1,120. Its input is about 100 tokens; the rest is kept');
});

tableOf(budget, [
  { name: 'a run well inside it', steps: reads(3), status: 'answered', gauge: 0.044 },
  {
    name: 'a warning at 80%, then a refusal before the call is sent',
    options: { usd: 0.05 },
    steps: reads(9),
    fires: ['note at 4', 'stop at 4'],
    says: '$0.0440 of $0.05 is spent',
    gauge: 0.044,
  },
  { name: 'no money at all', options: { usd: 0 }, steps: reads(1), fires: ['stop at 0'], gauge: 0 },
  { name: 'no money, and a free model', options: { usd: 0 }, price: { input: 0, output: 0 }, steps: reads(2) },
  {
    name: 'a lowered output cap',
    options: { usd: 0.0105 },
    steps: ['Short.'],
    fires: ['rewrite at 0', 'note at 1'],
    says: 'capped at 46 tokens',
    status: 'answered',
  },
  { name: 'a cap on tokens', options: { tokens: 3000 }, steps: reads(5), fires: ['stop at 2'], says: '2,200 of 3,000' },
  {
    name: 'a cap on tokens, with no price',
    options: { tokens: 3000 },
    price: null,
    steps: reads(5),
    fires: ['stop at 2'],
  },
  {
    name: 'paid tools that together pass it',
    tools: [tool('lookup', 'read-only', { costUsd: 0.3 })],
    steps: [times(2, call('lookup'))],
    fires: ['stop at 1'],
    says: "this step's paid calls need $0.60",
    outcomes: ['skipped', 'skipped'],
  },
  {
    name: 'a note neither shortens nor stops',
    options: { usd: 0.0105, action: 'note' },
    steps: reads(3),
    fires: ['note at 1'],
    says: '$0.0110 of $0.0105 is spent.',
    status: 'answered',
    gauge: 0.044,
  },
]);

test('spend never passes the budget', async () => {
  const step = fc.record({ input: fc.nat(5000), output: fc.nat(3000), paid: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(
      fc.nat(300),
      fc.array(step, { maxLength: 12 }),
      fc.boolean(),
      async (mills, steps, modelReport) => {
        const { run } = await playStory(budget, {
          options: { usd: mills / 1000 },
          tools: [tool('free'), tool('paid', 'read-only', { costUsd: 0.013 })],
          steps: steps.map(({ paid, ...usage }) => ({ ...usage, calls: [call('free'), ...times(paid, call('paid'))] })),
          maxOutputTokens: 2000,
          modelReport,
        });
        expect(run.state.ledger.cost).toBeLessThanOrEqual(toNanos(mills / 1000));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
