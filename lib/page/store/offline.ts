import { offlineCacheName } from '../worker/offline-cache';
import { useDraft } from './draft';
import { RELEASE } from './engine';

/** Long enough for a first run to begin. Not every browser can say when it is idle. */
const QUIET_MS = 2000;

/** Once the page has all that it needs, has the service worker fetch the rest. */
export function prepareForOffline(): void {
  // A page that is not served securely has neither service workers nor locks.
  if (process.env.NODE_ENV !== 'production' || !('serviceWorker' in navigator)) return;
  const scope = new URL('.', document.baseURI).href;
  // Where storage is blocked both of these fail, and the page works online alone.
  navigator.locks
    .request(offlineCacheName(scope, RELEASE), { mode: 'shared' }, () => new Promise(() => {}))
    .catch(() => {});
  const register = async () => (await navigator.serviceWorker.register(`${scope}offline.js`)).update();
  const unsubscribe = useDraft.subscribe(({ inspection }) => {
    if (!inspection) return;
    unsubscribe();
    setTimeout(() => register().catch(() => {}), QUIET_MS);
  });
}
