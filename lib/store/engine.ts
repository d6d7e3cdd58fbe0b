import { type Remote, wrap } from 'comlink';
import type { EngineApi } from '../worker/worker';
import { announce } from './notices';

let remote: Remote<EngineApi> | undefined;

export function startWorker(name: string): Worker {
  const address = new URL(`workers/${name}.js?v=${process.env.NEXT_PUBLIC_BUILD_ID}`, document.baseURI);
  const worker = new Worker(address, { type: 'module' });
  worker.addEventListener('error', () => {
    announce('The engine could not load, or has crashed. Your work is saved.', {
      label: 'Reload',
      run: () => location.reload(),
    });
  });
  return worker;
}

/** The worker, which does all the counting, checking and running. */
export function engine(): Remote<EngineApi> {
  remote ??= wrap<EngineApi>(startWorker('engine'));
  return remote;
}
