import type { ModelFailure } from '../core/events';
import { draw } from '../core/random';
import { agentNumbered, type RunState } from './state';

const MOST_RETRIES = 4;
const FIRST_DELAY_MS = 1000;
/** A provider that asks for longer than this is better tried again by hand. */
const LONGEST_DELAY_MS = 120_000;

/** How long to wait before the next try at a model call, or undefined when there should be none. */
export function retryDelay(failures: readonly ModelFailure[], step: number): number | undefined {
  const failure = failures.at(-1);
  if (!failure) return 0;
  if (!failure.retryable || failures.length > MOST_RETRIES) return undefined;
  const jitter = 0.75 + draw(step, 'retry', failures.length) / 4;
  const delay = failure.retryAfterMs ?? FIRST_DELAY_MS * 2 ** (failures.length - 1) * jitter;
  return delay > LONGEST_DELAY_MS ? undefined : Math.ceil(delay);
}

/** When a guard has stopped the whole run while its model was not answering: the failure that it never got past. */
export function failureBehindStop({ agent, failures }: RunState): ModelFailure | undefined {
  return agentNumbered(agent).ending?.status === 'stopped' ? failures.at(-1) : undefined;
}

/** The run's budget has stopped it only because of what is held for calls with no bill. */
export function isStoppedByHeld({ agent }: RunState): boolean {
  return agentNumbered(agent).ending?.byHeld === true;
}

/** A guard has stopped the run for something that is no doing of the agent's. */
export function isStopResumable(state: RunState): boolean {
  return failureBehindStop(state) !== undefined || isStoppedByHeld(state);
}
