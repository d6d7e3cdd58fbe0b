import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const PACKET_BYTES = 8192;

export interface Line {
  bitsPerSecond: number;
  roundTripMs: number;
}

/**
 * Serves a folder gzipped, as a static host would. All replies share one line, so its limit holds for whatever asks:
 * the page, its workers and a service worker.
 */
export async function startHost(folder: string, { bitsPerSecond, roundTripMs }: Line) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = new Map(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [join('/', name), gzipSync(readFileSync(join(folder, name)))]),
  );
  const sent = { bytes: 0 };
  let lineFreeAt = 0;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://host');
    const path = join(pathname === '/' ? '/index.html' : pathname);
    const body = files.get(path);
    let readyAt = performance.now() + roundTripMs;
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      'content-encoding': 'gzip',
      'content-length': body.length,
      'cache-control': 'max-age=600',
    });
    await sleep(roundTripMs);
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      // Computed from the schedule and not the clock, so that late timers do not lower the bandwidth.
      readyAt = lineFreeAt = Math.max(lineFreeAt, readyAt) + (packet.length * 8000) / bitsPerSecond;
      if (readyAt > performance.now()) await sleep(readyAt - performance.now());
      response.write(packet);
      sent.bytes += packet.length;
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, sent, close: () => server.close() };
}
