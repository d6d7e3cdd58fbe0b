import { stringifyJson } from '../../core/json';
import type { ScenarioInput } from '../schema';

const IGNORED: readonly string[] = ['guards', 'name', 'version'];

/** Whether a run of one scenario is no longer a run of the other, whatever the limits. */
export function differsBeyondGuards(one: ScenarioInput, other: ScenarioInput): boolean {
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]) as Set<keyof ScenarioInput>;
  return [...keys].some(
    (key) => !IGNORED.includes(key) && one[key] !== other[key] && stringifyJson(one[key]) !== stringifyJson(other[key]),
  );
}
