import { formatDuration } from '../../../core/format';
import type { CallControls } from '../../../core/ports';
import { brokenStream, notRetryable, RequestError } from '../failures';

/** A reasoning model, or a local one reading a long prompt, can be silent for minutes. */
const IDLE_MS = 300_000;
/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** One reason for all, since the default takes a stack trace after every call. */
const CLOSED = new DOMException('The request is over.', 'AbortError');

/** Ends one request at the first thing that goes wrong, and remembers what that was. */
export interface Watchdog {
  signal: AbortSignal;
  failed: RequestError | undefined;
  fail(failed: RequestError): void;
  /** The host has said something. */
  heard(): void;
  close(): void;
}

export function startWatchdog(server: string, { signal, timeoutMs }: CallControls, idleMs = IDLE_MS): Watchdog {
  const controller = new AbortController();
  const after = (ms: number, act: () => void) => (ms <= LONGEST_TIMER_MS ? setTimeout(act, ms) : undefined);
  const cancel = () => watchdog.fail(new RequestError(notRetryable('cancelled', 'The request was cancelled.'), true));
  const stall = () =>
    watchdog.fail(brokenStream(`The reply stalled: ${server} sent nothing for ${formatDuration(idleMs)}.`));
  const timeOut = () => {
    const waited = formatDuration(Math.max(0, timeoutMs));
    const message = hasHeard
      ? `The server at ${server} had not finished its reply after ${waited}. Resume the run, allow more time, or use a faster model.`
      : `The server at ${server} sent nothing for ${waited}. Check that it is working, then resume the run.`;
    watchdog.fail(new RequestError(notRetryable('timeout', message), true));
  };
  const deadline = after(timeoutMs, timeOut);
  let idle = after(idleMs, stall);
  let hasHeard = false;

  const watchdog: Watchdog = {
    signal: controller.signal,
    failed: undefined,
    fail(failed) {
      watchdog.failed ??= failed;
      watchdog.close();
    },
    heard() {
      hasHeard = true;
      clearTimeout(idle);
      if (!controller.signal.aborted) idle = after(idleMs, stall);
    },
    close() {
      clearTimeout(deadline);
      clearTimeout(idle);
      signal.removeEventListener('abort', cancel);
      controller.abort(CLOSED);
    },
  };
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  else if (timeoutMs <= 0) timeOut();
  return watchdog;
}
