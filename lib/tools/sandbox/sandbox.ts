import { formatDuration } from '../../core/format';
import { createQueue } from '../../core/queue';
import { type Evaluation, type Report, SANDBOX_LIMITS, type SandboxJob } from './job';
import type { StartSandbox } from './threads';

const STOPPED = 'The code was stopped.';
const TOO_SLOW = `The code ran for more than its limit of ${formatDuration(SANDBOX_LIMITS.ms)} and was ended. It may be in an endless loop.`;

/** QuickJS cannot interrupt its own slow built-ins, so time is kept from outside, by ending the thread. */
function watch(start: StartSandbox, job: SandboxJob, signal: AbortSignal | undefined): Promise<Evaluation> {
  return new Promise((resolve) => {
    const logs: string[] = [];
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const stop = () => finish('error', STOPPED);
    const end = start(job, { onReport: hear, onCrash: (why) => finish('error', `The sandbox failed: ${why}`) });
    signal?.addEventListener('abort', stop);

    function hear(report: Report): void {
      if (report.is === 'running') watchdog = setTimeout(() => finish('error', TOO_SLOW), SANDBOX_LIMITS.ms);
      else if (report.is === 'logged') logs.push(report.line);
      else finish(report.outcome, report.text, report.changes);
    }

    function finish(outcome: Evaluation['outcome'], text: string, changes?: Evaluation['changes']): void {
      clearTimeout(watchdog);
      signal?.removeEventListener('abort', stop);
      end();
      resolve({ outcome, text, logs, ...(changes && { changes }) });
    }
  });
}

/** Jobs run one at a time, so that many calls in one turn take no more memory than one. */
export function createSandbox(start: StartSandbox | undefined) {
  const enqueue = createQueue();
  return (job: SandboxJob, signal?: AbortSignal): Promise<Evaluation> =>
    enqueue<Evaluation>(() => {
      if (start && !signal?.aborted) return watch(start, job, signal);
      return { outcome: 'error', text: start ? STOPPED : 'There is no sandbox here to run JavaScript in.', logs: [] };
    });
}
