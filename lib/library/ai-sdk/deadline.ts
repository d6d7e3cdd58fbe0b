/** A signal that follows the caller's, and also aborts when the time is up. */
export function startDeadline(timeoutMs: number | undefined, callers: AbortSignal | undefined) {
  const controller = new AbortController();
  const expiry = controller.signal;
  const expire = () => controller.abort(new DOMException('No answer came in time.', 'TimeoutError'));
  // Not `AbortSignal.timeout`, whose timer lets Node exit while a hung tool is still awaited.
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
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
