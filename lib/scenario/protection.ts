import { valueAt, withValueAt } from '../core/paths';
import type { GuardInfo } from '../guards/guard';
import { realToolsOf, usesHostedModel, usesRealModel } from './real-parts';
import type { ScenarioInput } from './schema';

function protect(input: ScenarioInput, guards: readonly GuardInfo[]): ScenarioInput {
  return guards.reduce((scenario, { id, protectsRealRuns }) => {
    const setting = valueAt(scenario, ['guards', id]);
    if (!protectsRealRuns) return scenario;
    if (setting === false) return withValueAt(scenario, ['guards', id], undefined);
    const letsThrough = [valueAt(setting, ['action'])].flat().some((rung) => rung === 'note' || rung === 'nudge');
    return letsThrough ? withValueAt(scenario, ['guards', id, 'action'], undefined) : scenario;
  }, input);
}

/** What each real tool can reach. All JavaScript reaches the same sandbox. */
const reachOf = (input: ScenarioInput) =>
  realToolsOf(input).map(
    ({ server, command, alias, name }) => (server || command) && `${server ?? command} ${alias ?? name}`,
  );

/**
 * Switches the protective guards back on when an edit brings in a real model or tool. A simulation often has them off.
 */
export function protectIfNowReal(
  before: ScenarioInput,
  after: ScenarioInput,
  guards: readonly GuardInfo[],
): ScenarioInput {
  const gainsModel = [usesRealModel, usesHostedModel].some((uses) => uses(after) && !uses(before));
  const [had, has] = [reachOf(before), reachOf(after)];
  const gainsTool = has.length > had.length || has.some((each) => !had.includes(each));
  return gainsModel || gainsTool ? protect(after, guards) : after;
}

/**
 * Somebody else's scenario, safe to run: it cannot talk its way past approval. Each MCP tool is destructive unless
 * the user `accepted` its level. JavaScript keeps its level, since it can reach nothing outside its sandbox.
 */
export function distrustTools(
  input: ScenarioInput,
  accepted: readonly string[],
  guards: readonly GuardInfo[],
): ScenarioInput {
  const real = realToolsOf(input);
  if (real.length === 0) return input;
  const doubted = real.filter(
    ({ name, server, command }) => (server ?? command) !== undefined && !accepted.includes(name),
  );
  const cautious = doubted.reduce((scenario, { index }) => {
    const destructive = withValueAt(scenario, ['tools', index, 'sideEffect'], 'destructive');
    return withValueAt(destructive, ['tools', index, 'idempotent'], undefined);
  }, input);
  return protect(cautious, guards);
}
