/** A signal that follows the caller's, and also aborts when the time is up. */
export function deadlineOf(timeoutMs: number | undefined, callers: AbortSignal | undefined) {
  const { signal: expiry, timer } = start(timeoutMs);
  return {
    signal: callers ? AbortSignal.any([callers, expiry]) : expiry,
    /** The error to report, once the time is up. */
    expired: (): Error | undefined => expiry.reason,
    /** Gives up on work that takes no notice of the signal. */
    race: <Value>(work: PromiseLike<Value>) =>
      new Promise<Value>((resolve, reject) => {
        const giveUp = () => reject(expiry.reason);
        if (expiry.aborted) giveUp();
        expiry.addEventListener('abort', giveUp);
        Promise.resolve(work)
          .then(resolve, reject)
          .finally(() => expiry.removeEventListener('abort', giveUp));
      }),
    clear: () => clearTimeout(timer),
  };
}

export type Deadline = ReturnType<typeof deadlineOf>;

/** Not `AbortSignal.timeout`, whose timer lets Node exit while a hung tool is still awaited. */
function start(timeoutMs: number | undefined) {
  const controller = new AbortController();
  const expire = () => controller.abort(new DOMException('No answer came in time.', 'TimeoutError'));
  return { signal: controller.signal, timer: timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs) };
}
