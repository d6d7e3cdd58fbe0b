import { InputError } from '../core/errors';
import { type DriveControls, drive, type Halt } from '../engine/drive';
import type { Run } from '../engine/run';
import { answer, waitsOf } from '../engine/waits';
import { ALL_OFF } from '../guards/registry';
import { isSimulated } from '../scenario/real-parts';
import type { Scenario, ScenarioInput } from '../scenario/schema';
import { openScenario, type PreparedScenario } from './prepare';
import type { Respond } from './respond';

interface PlayOptions extends Partial<DriveControls> {
  respond?: Respond;
}

/** How long a simulated run may keep its thread before timers and messages get a turn. */
export const SLICE_MS = 12;

const NEVER = new AbortController().signal;

/** A timer would do, but browsers hold nested ones back by 4 ms, and those of a hidden tab by a second. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Drives a run until it ends, is paused, or waits for something that `respond` does not answer. */
export async function play(
  run: Run,
  { respond, signal = NEVER, onDelta, shouldPause, admission }: PlayOptions = {},
): Promise<Halt> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (;;) {
    let paused = false;
    const halt = await drive(run, {
      signal,
      onDelta,
      admission,
      shouldPause: () => {
        paused = shouldPause?.() ?? false;
        return paused || performance.now() > sliceEnd;
      },
    });
    if (halt === 'ended' || (halt === 'paused' && paused)) return halt;
    if (halt === 'paused') {
      await yieldToEvents();
      sliceEnd = performance.now() + SLICE_MS;
      continue;
    }
    const [wait] = waitsOf(run.state);
    const given = wait && (await respond?.(wait));
    if (given) answer(run, given);
    else if (!signal.aborted) return halt;
  }
}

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
export async function runWithoutGuards(prepared: PreparedScenario, options: PlayOptions = {}): Promise<Run> {
  requireSimulated(prepared.scenario);
  const run = openScenario({ ...prepared, scenario: withGuardsOff(prepared.scenario) });
  await play(run, { ...options, shouldPause: () => run.state.steps >= GUARDS_OFF_STEPS });
  return run;
}
