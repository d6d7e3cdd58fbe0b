// The service worker. It answers only for the files of this copy of Reins, and lets every other request pass untouched.
import { offlineCacheName } from './offline-cache';

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript's own types for a service worker cannot share a project with those of a page. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: Lasting) => void): void;
  addEventListener(type: 'fetch', listener: (event: Fetching) => void): void;
};

/** Filled in by the build. Each file's address, the page's aside, is unique to its contents or to the release. */
declare const RELEASE: { id: string; files: string[] };

const SLOW_NETWORK_MS = 3000;
const OWN_FILE = /^(_next\/static\/|workers\/|icon\.svg$)/;

const { scope } = self.registration;
const cacheName = offlineCacheName(scope, RELEASE.id);
/** A host may vary its answers by a header that differs between a module's request and ours. */
const BY_ADDRESS = { ignoreVary: true };

async function download(address: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(address, { cache, priority: 'low' });
  if (!response.ok) throw new Error(`${address} could not be downloaded.`);
  return response;
}

/** One file at a time, so that the page's own requests are not slowed. Files that are already cached are skipped. */
async function keepRelease(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const file of RELEASE.files) {
    const address = scope + file;
    const kept = file.includes('/') && (await caches.match(address, BY_ADDRESS));
    await cache.put(address, kept || (await download(address, 'default')));
  }
  await cache.put(scope, await download(scope, 'no-cache'));
}

/** An open tab holds a lock in the name of its release, whose files the host may no longer have. */
async function dropUnusedReleases(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const names = (await caches.keys()).filter((name) => name.startsWith(offlineCacheName(scope, '')));
  // They are listed oldest first, and one that is newer than ours is still being filled.
  const older = names.slice(0, Math.max(0, names.indexOf(cacheName)));
  for (const name of older) if (!held.some((lock) => lock.name === name)) await caches.delete(name);
}

/** The host is asked first, so that a new release shows at the next load. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const slow = new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const answer = await Promise.race([fresh, slow]).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(scope, { ...BY_ADDRESS, cacheName })) ?? fresh;
}

/**
 * Lets a model use several threads on a host that sets no headers. Unlike the older pair of isolation headers,
 * this one changes nothing for frames and pop-ups.
 */
function isolated(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set('document-isolation-policy', 'isolate-and-credentialless');
  return new Response(response.body, { headers });
}

async function file(request: Request): Promise<Response> {
  return (await caches.match(request, BY_ADDRESS).catch(() => undefined)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(keepRelease().then(() => self.skipWaiting())));

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim().then(dropUnusedReleases)));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const [path = ''] = request.url.slice(scope.length).split(/[?#]/);
  if (OWN_FILE.test(path)) event.respondWith(file(request));
  else if (request.mode === 'navigate' && ['', 'index.html'].includes(path)) {
    event.respondWith(page(request).then(isolated));
    event.waitUntil(dropUnusedReleases());
  }
});
