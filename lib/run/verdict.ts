import type { Status } from '../core/events';
import { formatCount } from '../core/format';
import { GUARDS } from '../guards/registry';

/** The one sentence that says how a run ended. */
export function describeEnding(run: { status: Status; steps: number; stoppedBy?: string | null }): string {
  const when = run.steps === 0 ? 'before step 1' : `at step ${formatCount(run.steps)}`;
  switch (run.status) {
    case 'answered':
      return `Answered ${when}.`;
    case 'gave-up':
      return `Gave up ${when}, and said why.`;
    case 'needs-input':
      return `Waiting for a person ${when}.`;
    case 'cancelled':
      return `Cancelled ${when}.`;
    case 'failed':
      return run.steps === 0 ? 'Failed at the first call.' : `Failed after step ${formatCount(run.steps)}.`;
    case 'stopped': {
      const guard = GUARDS.find(({ id }) => id === run.stoppedBy);
      return `Stopped ${when}: ${guard?.stopReason ?? 'it reached a limit'}.`;
    }
  }
}
