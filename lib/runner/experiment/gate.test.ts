import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGate } from './gate';

const FREE = { most: 0, least: 0 };

test('in any order, calls under way stay within the budget and the width, and all are answered', () => {
  const call = fc.record({ most: fc.nat(60), share: fc.nat(100), limited: fc.boolean() });
  const check = async (scheduler, calls, budget) => {
    const gate = createGate(budget, 3);
    const now = { spent: 0, held: 0, inside: 0 };
    const all = calls.map(async ({ most, share, limited }) => {
      const pass = await gate.enter({ most, least: most >> 1 });
      if (!pass) return expect(now.spent + (most >> 1)).toBeGreaterThan(budget);
      Object.assign(now, { held: now.held + pass.held, inside: now.inside + 1 });
      expect(now.spent + now.held).toBeLessThanOrEqual(budget);
      expect(now.inside).toBeLessThanOrEqual(3);
      await scheduler.schedule(Promise.resolve());
      const cost = Math.floor((pass.held * share) / 100);
      Object.assign(now, { spent: now.spent + cost, held: now.held - pass.held, inside: now.inside - 1 });
      pass.leave(cost, limited);
    });
    await scheduler.waitFor(Promise.all(all));
  };
  return fc.assert(fc.asyncProperty(fc.scheduler(), fc.array(call, { maxLength: 20 }), fc.nat(150), check), {
    seed: 1,
  });
});

test('rate limits narrow it to one call at a time, and it widens again without them', async () => {
  const gate = createGate(0, 4);
  const inside = [];
  for (let count = 0; count < 30; count++) void gate.enter(FREE).then((pass) => inside.push(pass));
  async function leave(times, limited) {
    for (let count = 0; count < times; count++) {
      await Promise.resolve();
      inside.shift().leave(0, limited);
    }
    await Promise.resolve();
    return inside.length;
  }
  expect([await leave(0), await leave(4, true), await leave(12, false)]).toEqual([4, 1, 4]);
});
