import { Worker } from 'node:worker_threads';
import { messageOf } from '../core/errors';
import type { StartSandbox } from '../tools/sandbox/sandbox';

/** `file` is the built thread. By default it is found from the folder of chunks, where this module is built to. */
export function sandboxThreads(file: URL | string = new URL('../sandbox.js', import.meta.url)): StartSandbox {
  return (job, onReport, onCrash) => {
    const thread = new Worker(file, { workerData: job, env: {} });
    thread.on('message', onReport).on('error', (error) => onCrash(messageOf(error)));
    return () => void thread.off('message', onReport).terminate();
  };
}
