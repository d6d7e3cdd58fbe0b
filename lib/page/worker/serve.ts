import { expose } from 'comlink';
import { nanoid } from 'nanoid';

/** The name of a lock that a worker holds for as long as it lives. */
export interface Lifeline {
  lifeline: string;
}

/** A worker that the browser ends sends no error, but it lets go of its locks, and the page can wait for that. */
export function serve(api: object): void {
  expose(api);
  // A name that starts with a dash is refused, and an id may.
  const lifeline = `reins worker ${nanoid()}`;
  const hold = () => new Promise(() => postMessage({ lifeline } satisfies Lifeline));
  // There are no locks on a page that is not served securely, or where storage is blocked.
  navigator.locks?.request(lifeline, hold).catch(() => {});
}
