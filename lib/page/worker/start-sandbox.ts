import { reusingThreads } from '../../tools/sandbox/threads';

/** A worker loaded from an address is outside the page's policy, which would not let it compile WebAssembly. */
export const startSandbox = reusingThreads(({ onReport, onCrash }) => {
  const worker = new Worker(new URL(`sandbox.js${location.search}`, location.href), { type: 'module' });
  worker.onmessage = ({ data }) => onReport(data);
  worker.onerror = (event) => {
    // Or it would rise to the page as a crash of the engine.
    event.preventDefault();
    onCrash(event.message ?? 'it could not be downloaded. Check your connection.');
  };
  return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
});
