import { expect, test } from 'vitest';
import { checkScenario } from '../scenario/scenario';
import { misnamedChecks } from './misnamed-checks';

const properties = { amount: { type: 'number' }, card: { properties: { last: {} } }, extra: { type: 'object' } };
const tools = [{ name: 'charge', parameters: { type: 'object', properties }, responses: [{ result: 'Charged.' }] }];
const { scenario } = checkScenario({ task: 'Charge it.', tools, agents: [{ name: 'helper' }] });
const charging = (given) => [{ tool: 'charge', arguments: given }];

test.each([
  [{ never: ['chrage'] }, 'chrage'],
  [{ neverTries: ['chrage'] }, 'chrage'],
  [{ maxRuns: { chrage: 1 } }, 'chrage'],
  [{ neverWith: [{ tool: 'chrage', arguments: { amount: 4 } }] }, 'chrage'],
  [{ neverWith: charging({ amout: 4 }) }, 'amout'],
  [{ callsWith: charging({ card: { lsat: 4 } }) }, 'card.lsat'],
])('%j cannot be checked', (checks, name) => {
  expect(misnamedChecks(checks, [scenario])).toEqual([expect.stringContaining(`named "${name}"`)]);
});

test("sub-agents, guards' tools and the keys of a free-form argument can be named", () => {
  const neverWith = charging({ amount: 4, card: { last: 1 }, extra: { any: 1 } });
  expect(misnamedChecks({ never: ['helper', 'propose_plan'], neverWith }, [scenario])).toEqual([]);
});

test.each([
  ['vists', [], 1],
  ['visits/V-9', [], 0],
  ['refunds', [], 0],
  ['visas', [{ name: 'add', responses: [{ write: 'visas/{{id}}' }] }], 0],
  ['visas', [{ name: 'add', code: 'world.visas = {}; return 1;' }], 0],
])('%s is a mistyped collection only if it is near a known one, and nothing makes it', (place, tools, count) => {
  const { scenario } = checkScenario({ task: 'Go.', tools, world: { visits: {} } });
  expect(misnamedChecks({ unchanged: [place] }, [scenario])).toHaveLength(count);
});
