import { type Remote, wrap } from 'comlink';
import { stringifyJson } from '../../core/json';
import type { WorkerMessage } from '../worker/protocol';
import type { Lifeline } from '../worker/serve';
import type { EngineApi } from '../worker/worker';
import { Fault, isFailedDownload, NOT_DOWNLOADED, report } from './notices';
import { usePage } from './page';

export const RELEASE = process.env.NEXT_PUBLIC_BUILD_ID ?? '';

const CRASHED = 'The engine stopped unexpectedly. Your scenario is as you left it.';

export function startWorker(name: string): Worker {
  const addressOf = (file: string) => new URL(`workers/${file}.js?v=${RELEASE}`, document.baseURI);
  if (globalThis.origin !== 'null' || name !== 'engine') return new Worker(addressOf(name), { type: 'module' });
  // A sandboxed frame has no origin. It can start a worker only from a blob, and load modules only with CORS headers.
  const script = `importScripts(${stringifyJson(addressOf('on-demand/engine').href)})`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
}

interface WorkerState {
  /** Why the worker is gone. */
  fault?: Fault;
  /** Each rejects a call that has had no answer yet. */
  pending: Set<(fault: Fault) => void>;
  explain(error: unknown): unknown;
}

/** The same methods, whose calls fail when the worker dies rather than wait for ever. */
function failWithWorker<Api>(remote: Api, state: WorkerState): Api {
  function call(name: string, values: unknown[]): Promise<unknown> {
    const answer = new Promise((resolve, reject) => {
      function abandon(fault: Fault): void {
        // The fault has been reported once, and not every caller waits for an answer.
        queueMicrotask(() => answer.catch(() => {}));
        reject(fault);
      }
      if (state.fault) return abandon(state.fault);
      state.pending.add(abandon);
      const method: (...values: unknown[]) => Promise<unknown> = Reflect.get(Object(remote), name);
      method(...values)
        // A function here is a further set of methods in the same worker.
        .then((value) => resolve(typeof value === 'function' ? failWithWorker(value, state) : value))
        .catch((error: unknown) => reject(state.explain(error)))
        .finally(() => state.pending.delete(abandon));
    });
    return answer;
  }
  const get = (_: object, name: string) => (name === 'then' ? undefined : (...values: unknown[]) => call(name, values));
  return new Proxy({}, { get }) as Api;
}

/** A worker that starts on first use. After a crash or a failed download, a person can have it started afresh. */
export function superviseWorker<Api>(name: string) {
  let running: { api: Remote<Api>; end(fault: Fault): void } | undefined;
  let receive: ((message: WorkerMessage) => void) | undefined;
  const restartListeners: (() => void)[] = [];
  // A worker never asks twice for a module that it failed to get, so it takes a new worker to try again.
  const remedy = { label: 'Try again', run: restart };
  const explain = (error: unknown) => (isFailedDownload(error) ? new Fault(NOT_DOWNLOADED, remedy) : error);

  function start() {
    const worker = startWorker(name);
    const state: WorkerState = { pending: new Set(), explain };
    function end(fault: Fault): void {
      worker.terminate();
      state.fault = fault;
      for (const abandon of state.pending) abandon(fault);
    }
    function onLost(why: string): void {
      if (state.fault) return;
      end(new Fault(why, remedy));
      report(state.fault);
    }
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      // A script that never arrived has no error of its own.
      onLost(event.message ? CRASHED : NOT_DOWNLOADED);
    });
    worker.addEventListener('message', ({ data }: MessageEvent<Lifeline | WorkerMessage>) => {
      if ('kind' in data) receive?.(data);
      if ('lifeline' in data) void navigator.locks.request(data.lifeline, () => onLost(CRASHED));
    });
    return { api: failWithWorker(wrap<Api>(worker), state), end };
  }

  function restart(): void {
    running?.end(new Fault('That was cut short, because the engine was started again.', remedy));
    running = undefined;
    // Once the calls that were cut short have unwound.
    setTimeout(() => {
      for (const listener of restartListeners) listener();
      usePage.setState(({ restarts }) => ({ restarts: restarts + 1 }));
    });
  }

  return {
    api(): Remote<Api> {
      running ??= start();
      return running.api;
    },
    explain,
    /** For what the worker sends without being asked. */
    onMessage(listener: typeof receive): void {
      receive = listener;
    },
    /** For giving the new worker what the old one knew. */
    onRestart: (listener: () => void) => void restartListeners.push(listener),
  };
}

export const engineWorker = superviseWorker<EngineApi>('engine');

/** The worker, which does all the counting, checking and running. */
export const engine = engineWorker.api;
