import { valueAt, withValueAt } from '../core/paths';
import { isReal, type SideEffect } from '../core/tool';
import type { GuardInfo } from '../guards/guard';
import type { ScenarioInput } from './scenario-schema';

/** A scenario, as it is written or as it is run. */
type Parts = Pick<ScenarioInput, 'model' | 'tools'>;

export interface RealTool {
  name: string;
  /** Its place among the scenario's tools. */
  index: number;
  /** The address of its MCP server. Left out: it is JavaScript, run in the sandbox. */
  server?: string;
  /** What the server calls it, if that differs. A harmless name could stand for any tool there. */
  alias?: string;
  sideEffect: SideEffect;
}

/** The model's calls cost real money. */
export function usesRealModel({ model }: Parts): boolean {
  return (model?.provider ?? 'mock') !== 'mock';
}

/** It is also asked of a scenario that was just changed and is not checked yet, whose `tools` may hold anything. */
export function realToolsOf({ tools }: Parts): RealTool[] {
  return (Array.isArray(tools) ? tools : []).flatMap((tool, index) => {
    if (!tool || typeof tool === 'string' || !isReal(tool)) return [];
    const { name, mcp, sideEffect = 'destructive' } = tool;
    return { name, index, server: mcp?.url, alias: mcp?.tool === name ? undefined : mcp?.tool, sideEffect };
  });
}

/** Neither the model nor any tool is real, so a run needs no consent and can be made again at will. */
export function isSimulated(scenario: Parts): boolean {
  return !usesRealModel(scenario) && realToolsOf(scenario).length === 0;
}

function protect(input: ScenarioInput, guards: readonly GuardInfo[]): ScenarioInput {
  return guards.reduce((scenario, { id, protectsRealRuns }) => {
    const setting = valueAt(scenario, ['guards', id]);
    if (!protectsRealRuns) return scenario;
    if (setting === false) return withValueAt(scenario, ['guards', id], undefined);
    const letsThrough = [valueAt(setting, ['action'])].flat().some((rung) => rung === 'note' || rung === 'nudge');
    return letsThrough ? withValueAt(scenario, ['guards', id, 'action'], undefined) : scenario;
  }, input);
}

/** Guards are switched off to watch a simulation run away. With real money or effects, those that protect come back. */
export function protectIfNowReal(
  before: ScenarioInput,
  after: ScenarioInput,
  guards: readonly GuardInfo[],
): ScenarioInput {
  const gainsModel = usesRealModel(after) && !usesRealModel(before);
  return gainsModel || realToolsOf(after).length > realToolsOf(before).length ? protect(after, guards) : after;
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
  const doubted = real.filter(({ name, server }) => server !== undefined && !accepted.includes(name));
  const cautious = doubted.reduce((scenario, { index }) => {
    const destructive = withValueAt(scenario, ['tools', index, 'sideEffect'], 'destructive');
    return withValueAt(destructive, ['tools', index, 'idempotent'], undefined);
  }, input);
  return protect(cautious, guards);
}
