import { expect, test } from 'vitest';
import { checkScenario } from '../../scenario/scenario';
import { toolsNamedBy } from './approve-flag';

const scenarioWith = (guards) => checkScenario({ task: 'Refund A-1.', tools: [{ name: 'refund' }], guards }).scenario;

test('a plan can be approved by name, when a guard asks for one', () => {
  const named = (guards) => toolsNamedBy(['propose_plan, refund'], [scenarioWith(guards)]);
  expect(named({ 'plan-first': true })).toEqual(['propose_plan', 'refund']);
  expect(() => named({})).toThrow('no tool "propose_plan"');
});
