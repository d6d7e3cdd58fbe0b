import { InputError } from '../core/errors';
import { estimatedTokens, type RunEvent } from '../core/events';
import { addToLedger, emptyLedger } from '../core/ledger';
import { toUsd } from '../core/money';
import { type DriveControls, drive } from '../engine/drive';
import type { Run } from '../engine/run';
import { ALL_OFF } from '../guards/registry';
import { isSimulated } from '../scenario/real-parts';
import type { Scenario, ScenarioInput } from '../scenario/schema';
import { openScenario, type PreparedScenario } from './prepare';

export const GUARDS_OFF_STEPS = 200;
const NIGHT_HOURS = 8;
/** A common size of context. An agent that fills it has to drop old turns, so its steps stop growing. */
const FULL_CONTEXT_TOKENS = 128_000;

export function requireSimulated(scenario: Scenario): void {
  if (!isSimulated(scenario)) throw new InputError('Only the mock, with simulated tools, may run without guards.');
}

/** A scenario, as written or as run, with every guard off and none of its sub-agents' own. */
export function withGuardsOff<Parts extends Pick<ScenarioInput, 'agents'>>(scenario: Parts) {
  const agents = scenario.agents?.map((agent) => ({ ...agent, guards: {} }));
  return { ...scenario, guards: ALL_OFF, ...(agents && { agents }) };
}

/** The scenario that a recorded run is under. Whatever its record says, only a simulation is ever without guards. */
export function scenarioAsRun(scenario: Scenario, { guardsOff }: { guardsOff?: boolean }): Scenario {
  return guardsOff && isSimulated(scenario) ? withGuardsOff(scenario) : scenario;
}

/** The same simulated scenario with nothing to stop it, run for real up to a fixed number of steps. */
export async function runWithoutGuards(prepared: PreparedScenario, options: DriveControls = {}): Promise<Run> {
  requireSimulated(prepared.scenario);
  const run = openScenario({ ...prepared, scenario: withGuardsOff(prepared.scenario) });
  await drive(run, { ...options, shouldPause: () => run.state.steps >= GUARDS_OFF_STEPS });
  return run;
}

/** The dollars spent by the end of each step, from step 0. */
export function costByStep(log: readonly RunEvent[]): number[] {
  const ledger = emptyLedger();
  const totals = [0];
  for (const event of log) {
    addToLedger(ledger, event);
    // A sub-agent's call ends after later steps, and keeps its own number.
    totals[Math.max(event.step, totals.length - 1)] = toUsd(ledger.cost);
  }
  return totals;
}

export interface Projection {
  hours: number;
  steps: number;
  usd: number;
  contextTokens: number;
}

/**
 * What a night of this run would cost, at its own pace. The cost of a step grows as it did in the second half of the
 * run, until the context is full.
 */
export function projectNight(log: readonly RunEvent[]): Projection | undefined {
  const totals = costByStep(log);
  const measured = totals.length - 1;
  const quarter = Math.floor(measured / 4);
  const steps = Math.round((measured * NIGHT_HOURS * 3_600_000) / (log.at(-1)?.at ?? 0));
  if (quarter === 0 || !Number.isFinite(steps) || steps <= measured) return undefined;

  const totalAt = (quartersAgo: number) => totals[measured - quartersAgo * quarter] ?? 0;
  const lateCost = (totalAt(0) - totalAt(1)) / quarter;
  const earlierCost = (totalAt(1) - totalAt(2)) / quarter;
  const growth = Math.max(0, lateCost - earlierCost) / quarter;
  const lastCost = lateCost + (growth * (quarter - 1)) / 2;

  const sizes = log.flatMap((event) => (event.type === 'turn-wanted' ? estimatedTokens(event.input) : []));
  const lastSize = sizes.at(-1) ?? 0;
  const tokensAdded = (lastSize - (sizes.at(-1 - quarter) ?? 0)) / quarter;
  const left = steps - measured;
  const growing = tokensAdded > 0 ? Math.min(left, Math.max(0, FULL_CONTEXT_TOKENS - lastSize) / tokensAdded) : 0;
  const usd = totalAt(0) + left * lastCost + growth * ((growing * (growing + 1)) / 2 + growing * (left - growing));
  // A run that has already outgrown the context says nothing about one that fits in it.
  if (usd === 0 || lastSize > FULL_CONTEXT_TOKENS) return undefined;
  return { hours: NIGHT_HOURS, steps, usd, contextTokens: FULL_CONTEXT_TOKENS };
}
