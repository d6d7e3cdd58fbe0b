// The tab that runs an experiment holds a lock, which the browser lets go of when that tab goes. There are no locks
// on a page that is not served securely, or where storage is blocked. A run's log still takes only one writer there.
import { InputError } from '../../core/errors';

export const RUNNING_ELSEWHERE = 'This experiment is running in another tab.';

const lockName = (id: string) => `reins experiment ${id}`;

export async function isLocked(id: string): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some(({ name }) => name === lockName(id)) ?? false;
}

/** Resolves with the way to unlock it, and rejects if it is locked. */
export function lockExperiment(id: string): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null) =>
      lock ? new Promise<void>((unlock) => resolve(unlock)) : reject(new InputError(RUNNING_ELSEWHERE));
    const doWithout = () => resolve(() => {});
    if (navigator.locks) navigator.locks.request(lockName(id), { ifAvailable: true }, hold).catch(doWithout);
    else doWithout();
  });
}
