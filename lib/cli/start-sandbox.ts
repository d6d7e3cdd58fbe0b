import { Worker } from 'node:worker_threads';
import { errorMessage } from '../core/errors';
import { reusingThreads, type StartSandbox } from '../tools/sandbox/threads';

/** `file` is the built thread. By default it is found from the folder of chunks, where this module is built to. */
export function sandboxThreads(file: URL | string = new URL('../sandbox.js', import.meta.url)): StartSandbox {
  return reusingThreads(({ onReport, onCrash }) => {
    const thread = new Worker(file, { env: {} });
    thread.on('message', onReport).on('error', (error) => onCrash(errorMessage(error)));
    // A spare thread must not keep the process alive. While a call is under way, its deadline does.
    thread.unref();
    return { post: (job) => thread.postMessage(job), end: () => void thread.terminate() };
  });
}
