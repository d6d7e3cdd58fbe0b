import { expect, test } from '../e2e/support';
import { estimatedTokens } from '../lib/core/events';
import { MODEL } from './setup';
import { expectServerCutOff, longWinded, lookUpScenario, reins, slot, whenWriting } from './testing/support';

test('a tool call runs, its result goes back, and each bill is under its ceiling', async () => {
  const { result, eventsOf } = await reins('run', lookUpScenario({ tokenizer: MODEL })).done;
  expect(result.steps).toBe(2);
  expect(eventsOf('call-finished')[0]).toMatchObject({ tool: 'get_order', outcome: 'ok', text: 'held at customs' });
  expect(result.costUsd).toBeCloseTo((result.tokens.input * 2 + result.tokens.output * 10) / 1e6, 9);

  const sizes = eventsOf('turn-wanted').map(({ input }) => input);
  const bills = eventsOf('model-replied').map(({ charge }) => charge);
  bills.forEach(({ basis, usage }, step) => {
    console.log(
      `Step ${step + 1}: estimate ${estimatedTokens(sizes[step])}, bill ${usage.input}, ceiling ${sizes[step].ceiling}`,
    );
    expect(basis).toBe('billed');
    expect(usage.input).toBeLessThanOrEqual(sizes[step].ceiling);
  });
  expect(bills[1].usage.input).toBeGreaterThan(bills[0].usage.input + bills[0].usage.output);
  // The first estimate cannot know this server's template. The second has learnt it from the bill.
  expect(Math.abs(estimatedTokens(sizes[1]) / bills[1].usage.input - 1)).toBeLessThan(0.1);
});

test('Ctrl-C stops the server in mid-reply, and the reservation is held', async () => {
  const { child, done } = reins('run', longWinded());
  await whenWriting();
  child.kill('SIGINT');
  const { result, eventsOf } = await done;
  await expectServerCutOff();
  expect(result.status).toBe('cancelled');
  expect(eventsOf('model-failed')).toMatchObject([{ failure: { cause: 'cancelled' }, charge: { basis: 'reserved' } }]);
});

test('a tight budget lowers the cap that the server gets, and holds', async () => {
  const usd = 0.005;
  const scenario = { ...longWinded({ price: { input: 2, output: 100 } }), guards: { budget: { usd } } };
  const { result, eventsOf } = await reins('run', scenario).done;
  const [{ maxOutputTokens: cap }] = eventsOf('model-called');
  expect(cap).toBeLessThan(50);
  expect(await slot()).toMatchObject({ cap, written: cap, hadMore: false });
  expect(eventsOf('model-replied')).toMatchObject([{ cutOff: true, charge: { usage: { output: cap } } }]);
  expect(result.stoppedBy).toBe('budget');
  expect(result.costUsd).toBeLessThanOrEqual(usd);
  expect(result.costUsd).toBeGreaterThan(usd * 0.7);
});

test('a request that is too long for the server fails once, with its cause, and costs nothing', async () => {
  const { result, eventsOf } = await reins('run', { ...longWinded(), task: 'word '.repeat(5000) }).done;
  expect(result).toMatchObject({ status: 'failed', costUsd: 0 });
  expect(eventsOf('model-failed')).toMatchObject([{ failure: { cause: 'context-too-long' } }]);
});

test('a small experiment marks each run by what it did', async () => {
  const { result } = await reins('tune', {
    ...lookUpScenario(),
    variants: [
      { name: 'two steps' },
      { name: 'no calls', set: { 'guards.tool-quota.total': 0, 'guards.max-steps.limit': 1 } },
    ],
    cases: ['A-17', 'A-18'].map((id) => ({ task: `Look up order ${id}.`, expect: { calls: ['get_order'] } })),
    repeats: 1,
    budgetUsd: 0.05,
  }).done;
  expect(result.variants).toMatchObject([
    { name: 'two steps', runs: 2, passed: 2, errors: 0 },
    { name: 'no calls', runs: 2, passed: 0, errors: 0 },
  ]);
  for (const { costUsd } of result.variants) expect(costUsd).toBeGreaterThan(0);
});
