import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSharedBudget } from './shared-budget';

const FREE = { most: 0, least: 0 };

test('in any order, calls under way stay within the budget and the concurrency, and all are answered', () => {
  const call = fc.record({ most: fc.nat(60), share: fc.nat(100), limited: fc.boolean() });
  const check = async (scheduler, calls, budget) => {
    const shared = createSharedBudget(budget, 3);
    const now = { spent: 0, reserved: 0, inside: 0 };
    const all = calls.map(async ({ most, share, limited }) => {
      const pass = await shared.reserve({ most, least: most >> 1 });
      if (pass === 'budget') return expect(now.spent + (most >> 1)).toBeGreaterThan(budget);
      Object.assign(now, { reserved: now.reserved + pass.reserved, inside: now.inside + 1 });
      expect(now.spent + now.reserved).toBeLessThanOrEqual(budget);
      expect(now.inside).toBeLessThanOrEqual(3);
      await scheduler.schedule(Promise.resolve());
      const cost = Math.floor((pass.reserved * share) / 100);
      Object.assign(now, { spent: now.spent + cost, reserved: now.reserved - pass.reserved, inside: now.inside - 1 });
      pass.settle({ cost, held: 0 }, limited);
    });
    await scheduler.waitFor(Promise.all(all));
  };
  return fc.assert(fc.asyncProperty(fc.scheduler(), fc.array(call, { maxLength: 20 }), fc.nat(150), check), {
    seed: 1,
  });
});

test('rate limits narrow it to one call at a time, and it widens again without them', async () => {
  const shared = createSharedBudget(0, 4);
  const inside = [];
  for (let count = 0; count < 30; count++) void shared.reserve(FREE).then((pass) => inside.push(pass));
  async function leave(times, limited) {
    for (let count = 0; count < times; count++) {
      await Promise.resolve();
      inside.shift().settle({ cost: 0, held: 0 }, limited);
    }
    await Promise.resolve();
    return inside.length;
  }
  expect([await leave(0), await leave(4, true), await leave(12, false)]).toEqual([4, 1, 4]);
});

test('a refusal says whether releasing what is held would be enough', async () => {
  const shared = createSharedBudget(100, 1, { cost: 30, held: 20 });
  (await shared.reserve({ most: 50, least: 50 })).settle({ cost: 10, held: 40 }, false);
  const refusals = [60, 61].map((least) => shared.reserve({ most: least, least }));
  expect(await Promise.all(refusals)).toEqual(['release', 'budget']);
});
