import { setMaxListeners } from 'node:events';
import * as fakeIndexedDb from 'fake-indexeddb';

/** `localStorage` or `sessionStorage`, whose entries are its own keys. */
export class WebStorage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** The profile's database as one thread sees it. A thread that ends loses the writes that it had queued. */
function databaseFor(profile, onEnd, hasEnded) {
  function watch(db) {
    const begin = db.transaction.bind(db);
    const writes = new Set();
    db.transaction = (stores, mode) => {
      if (mode !== 'readwrite') return begin(stores, mode);
      if (profile.isFull) throw new DOMException('There is no room.', 'QuotaExceededError');
      const write = begin(stores, mode);
      writes.add(write);
      return write;
    };
    onEnd(() => {
      for (const write of writes) {
        try {
          write.abort();
        } catch {
          // It is already committing.
        }
      }
      db.close();
    });
  }
  return {
    open(...given) {
      if (hasEnded()) throw new DOMException('The thread has ended.', 'InvalidStateError');
      const request = profile.indexedDB.open(...given);
      request.addEventListener('success', () => watch(request.result));
      return request;
    },
  };
}

/** The globals that a tab and a worker both have. After `end`, nothing that the thread does reaches the outside. */
export function createThread(profile, address) {
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  const onEnd = (cleanUp) => (signal.aborted ? cleanUp() : signal.addEventListener('abort', cleanUp));
  const hasEnded = () => signal.aborted;
  const timer =
    (start) =>
    (work, ms = 0) => {
      const id = start(() => (hasEnded() ? clearInterval(id) : work()), ms);
      return id;
    };
  const globals = {
    ...Object.fromEntries(Object.entries(fakeIndexedDb).filter(([name]) => name.startsWith('IDB'))),
    indexedDB: databaseFor(profile, onEnd, hasEnded),
    location: new URL(address),
    navigator: {},
    setTimeout: timer(setTimeout),
    setInterval: timer(setInterval),
    fetch: (input, init = {}) => fetch(input, { ...init, signal: AbortSignal.any([signal, init.signal ?? signal]) }),
    MessageChannel: class extends MessageChannel {
      constructor() {
        super();
        onEnd(() => this.port1.close());
      }
    },
    BroadcastChannel: class extends BroadcastChannel {
      constructor(name) {
        super(`${profile.id} ${name}`);
        onEnd(() => this.close());
      }
      postMessage(message) {
        if (!hasEnded()) super.postMessage(message);
      }
    },
  };
  return { globals, onEnd, end: () => ending.abort() };
}
