import { existsSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import compression from '@polka/compression';
import sirv from 'sirv';
import { InputError } from '../../core/errors';
import { listenOnLoopback } from '../../proxy/http';
import { say, sayAside } from '../terminal';

/** A browser keeps drafts per port, so the same one is used whenever it is free. */
const USUAL_PORT = 7346;

/** A model in the page can use several threads only when the page is isolated from other origins. */
const ISOLATION = new Map([
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-embedder-policy', 'credentialless'],
]);

export function pageFiles(folder: string): RequestListener {
  // `dev` looks at the disk on each request, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  const compress = compression();
  return (request, response) => compress(request, response.setHeaders(ISOLATION), () => files(request, response));
}

export async function serve(folder: string, port: number | undefined): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) throw new InputError('The page is not built yet. Run: npm run build');
  const files = pageFiles(folder);
  const { origin } = await listenOnLoopback(port ?? USUAL_PORT, files).catch((error) => {
    if (port !== undefined) throw error;
    sayAside(`Port ${USUAL_PORT} is taken, so this is another. Drafts saved on one port don't show on the other.`);
    return listenOnLoopback(0, files);
  });
  say(`Reins is at ${origin}/ (Ctrl-C to stop)`);
}
