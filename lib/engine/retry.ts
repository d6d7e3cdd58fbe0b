import type { ModelFailure } from '../core/events';
import { draw } from '../core/random';
import { findAgent, type RunState } from './state';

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

/** The model's latest failure, if a guard stopped the run while that call was still being retried. */
export function failureBehindStop({ agent, failures }: RunState): ModelFailure | undefined {
  return findAgent(agent).ending?.status === 'stopped' ? failures.at(-1) : undefined;
}

/** The run's budget has stopped it only because of what is held for calls with no bill. */
export function isStoppedByHeld({ agent }: RunState): boolean {
  return findAgent(agent).ending?.byHeld === true;
}

/** A guard stopped the run for a failing model or for held money, and not for what the agent did. */
export function isStopResumable(state: RunState): boolean {
  return failureBehindStop(state) !== undefined || isStoppedByHeld(state);
}
