import { stringifyJson } from '../core/json';
import { type Run, recordInterruptedCalls } from '../engine/run';
import { endingOf } from '../engine/state';
import { canResume, releaseHeld } from '../engine/waits';
import { resumedLog } from '../run/fork';
import { openScenario, type PreparedScenario, type RunOptions } from '../run/prepare';

/** Opens a run of an experiment, new or begun. A call that was cut off may have been billed, so it is entered first. */
export function takeUp(prepared: PreparedScenario, options: RunOptions, releasesHeld: boolean): Run {
  const run = openScenario(prepared, options);
  const { state, log } = run;
  recordInterruptedCalls(run);
  if (state.ended ? !canResume(state) : endingOf(state.agent)) return run;
  if (releasesHeld && state.ledger.held + state.ledger.heldTokens > 0) releaseHeld(run);
  if (stringifyJson(state.price) === stringifyJson(prepared.price)) return run;
  // The model has been corrected, and a log takes another price only through a fork.
  const scenario = { ...prepared.scenario, model: { ...prepared.scenario.model, price: state.price ?? undefined } };
  return openScenario(prepared, { ...options, prefix: resumedLog({ scenario, log }, prepared) });
}
