import { Worker } from 'node:worker_threads';
import { errorMessage } from '../core/errors';
import type { Report, SandboxJob } from '../tools/sandbox/job';
import { reusingThreads, type StartSandbox } from '../tools/sandbox/threads';

/** `file` is the built thread. By default it is found from the folder of chunks, where this module is built to. */
export function sandboxThreads(file: URL | string = new URL('../sandbox.js', import.meta.url)): StartSandbox {
  return reusingThreads(({ onReport, onCrash }) => {
    const thread = new Worker(file, { env: {} });
    // A thread keeps the process alive while it has a job, and not while it is spare.
    thread.on('message', ({ is }: Report) => is === 'done' && thread.unref());
    thread.on('message', onReport).on('error', (error) => onCrash(errorMessage(error)));
    function post(job: SandboxJob): void {
      thread.ref();
      thread.postMessage(job);
    }
    return { post, end: () => void thread.terminate() };
  });
}
