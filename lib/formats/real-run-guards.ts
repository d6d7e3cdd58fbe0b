import { valueAt, withValueAt } from '../core/paths';
import type { GuardInfo } from '../guards/guard';
import type { ScenarioInput } from './scenario-schema';

export function usesRealModel({ model }: ScenarioInput): boolean {
  return (model?.provider ?? 'mock') !== 'mock';
}

/** Guards are switched off to watch the mock run away. With real money, the ones that protect it come back on. */
export function protectIfNowReal(
  before: ScenarioInput,
  after: ScenarioInput,
  guards: readonly GuardInfo[],
): ScenarioInput {
  if (usesRealModel(before) || !usesRealModel(after)) return after;
  return guards.reduce((scenario, { id, protectsRealRuns }) => {
    const setting = valueAt(scenario, ['guards', id]);
    if (!protectsRealRuns) return scenario;
    if (setting === false) return withValueAt(scenario, ['guards', id], undefined);
    const [firstRung] = [valueAt(setting, ['action'])].flat();
    const onlyTalks = firstRung === 'note' || firstRung === 'nudge';
    return onlyTalks ? withValueAt(scenario, ['guards', id, 'action'], undefined) : scenario;
  }, after);
}
