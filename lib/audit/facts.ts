import type { EndStatus, RunEvent } from '../core/events';
import { stringifyJson } from '../core/json';
import { emptyLedger, post } from '../core/ledger';
import { toUsd } from '../core/money';
import { spentUsd } from '../run/result';
import { hasFailed } from '../text/results';

/** What a recorded run came to, under no guards but its own. */
export interface RunFacts {
  steps: number;
  toolCalls: number;
  /** Calls with no result in the log. */
  unanswered: number;
  /** Results that are marked as errors, or read like one. */
  toolErrors: number;
  /** Calls that were made before, with the very same arguments. */
  repeats: number;
  tokens: number;
  tokenBasis: 'recorded' | 'estimated' | 'mixed';
  costUsd: number | null;
  /** Only in a log of Reins's own with calls that got no bill. */
  heldUsd?: number;
  /** Active time. Null when the log has no times. */
  ms: number | null;
  /** Null when the log ends in mid-run. */
  ending: EndStatus | null;
}

export function factsOf(log: readonly RunEvent[]): RunFacts {
  const ledger = emptyLedger();
  const signatures = new Set<string>();
  const counts = { steps: 0, toolCalls: 0, unanswered: 0, toolErrors: 0 };
  for (const event of log) {
    post(ledger, event);
    if (event.type === 'model-replied' && event.purpose === 'step') counts.steps += 1;
    if (event.type === 'call-proposed') {
      counts.toolCalls += 1;
      signatures.add(event.tool + stringifyJson(event.arguments));
    }
    if (event.type !== 'call-finished') continue;
    if (event.outcome === 'skipped') counts.unanswered += 1;
    else if (hasFailed(event)) counts.toolErrors += 1;
  }
  const { billed, estimated, reserved } = ledger.bases;
  const last = log.at(-1);
  return {
    ...counts,
    repeats: counts.toolCalls - signatures.size,
    tokens: ledger.input + ledger.output,
    tokenBasis: billed === 0 ? 'estimated' : estimated + reserved === 0 ? 'recorded' : 'mixed',
    costUsd: spentUsd(ledger),
    ...(ledger.held > 0 && { heldUsd: toUsd(ledger.held) }),
    ms: last?.at || null,
    ending: last?.type === 'run-ended' && last.status !== 'cancelled' ? last.status : null,
  };
}
