import { expect, test } from 'vitest';
import { checkScenario } from '../scenario/scenario';
import { approveAll, covers } from './answers';
import { call, runScripted } from './testing/scripted';

const charge = { name: 'charge', sideEffect: 'destructive', responses: [{ result: 'Charged.' }] };
const plan = call('propose_plan', { summary: 'Charge.', steps: [{ tool: 'charge', targets: [] }] });

test.each([
  ['approval', {}, [call('charge')], 1],
  ['no duplicate-effect beside it', {}, [call('charge'), call('charge')], 1],
  ['no duplicate-effect alone', { approval: false }, [call('charge'), call('charge')], 1],
  ['a plan', { 'plan-first': true }, [plan, call('charge')], 1],
  ['no call outside a plan', { 'plan-first': { action: 'ask' } }, [call('charge')], 0],
])('a standing yes answers %s', async (_what, guards, script, effects) => {
  const input = { task: 'Charge it.', tools: [charge], guards };
  const { scenario } = checkScenario(input);
  for (const rule of [
    { simulated: true, named: [] },
    { simulated: false, named: ['charge', 'propose_plan'] },
  ]) {
    const respond = (wait) => approveAll(covers(rule, scenario, wait))(wait);
    expect((await runScripted(input, script, { respond })).effects).toHaveLength(effects);
  }
});
