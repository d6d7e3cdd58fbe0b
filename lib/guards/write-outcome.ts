import type { CallOutcome, EventOf } from '../core/events';
import { hasFailed } from '../text/results';
import { isRerunnable } from './rerunnable';

/**
 * Many a write returns its failure, as in `{ success: false }`, and throws nothing. A command or a test run is
 * different: it may do its work and still report a failure.
 */
export const outcomeOfWrite = (result: EventOf<'call-finished'>): CallOutcome =>
  result.outcome === 'ok' && hasFailed(result) && !isRerunnable(result) ? 'error' : result.outcome;
