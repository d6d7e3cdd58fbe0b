import { InputError } from '../core/errors';
import type { RunEvent } from '../core/events';
import { addToLedger, emptyLedger } from '../core/ledger';
import { toUsd } from '../core/money';
import { type DriveControls, drive } from '../engine/drive';
import type { Run } from '../engine/run';
import { ALL_OFF } from '../guards/registry';
import { isSimulated } from '../scenario/real-parts';
import type { Scenario, ScenarioInput } from '../scenario/schema';
import { openScenario, type PreparedScenario } from './prepare';

export const GUARDS_OFF_STEPS = 200;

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
