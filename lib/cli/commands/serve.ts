import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import compression from '@polka/compression';
import sirv from 'sirv';
import { InputError } from '../../core/errors';
import { say, sayAside } from '../terminal';

const HOST = '127.0.0.1';
/** A browser keeps drafts per port, so the same one is used whenever it is free. */
const USUAL_PORT = 7346;

/** A model in the page can use several threads only when the page is isolated from other origins. */
const ISOLATION = new Map([
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-embedder-policy', 'credentialless'],
]);

async function listen(server: Server, port: number): Promise<NodeJS.ErrnoException | undefined> {
  return once(server.listen(port, HOST), 'listening').then(
    () => undefined,
    (error) => error,
  );
}

export function pageFiles(folder: string): RequestListener {
  // `dev` looks at the disk on each request, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  const compress = compression();
  return (request, response) => compress(request, response.setHeaders(ISOLATION), () => files(request, response));
}

export async function serve(folder: string, port: number | undefined): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) throw new InputError('The page is not built yet. Run: npm run build');
  const server = createServer(pageFiles(folder));
  let failure = await listen(server, port ?? USUAL_PORT);
  if (failure && port === undefined) {
    sayAside(`Port ${USUAL_PORT} is taken, so this is another. Drafts saved on one port don't show on the other.`);
    failure = await listen(server, 0);
  }
  if (failure) {
    const cause = failure.code === 'EADDRINUSE' ? 'another program is using it' : failure.message;
    throw new InputError(`Port ${port} cannot be used: ${cause}. Choose another with --port.`);
  }
  say(`Reins is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl-C to stop)`);
}
