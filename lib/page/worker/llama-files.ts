// llama.cpp itself. It is too large to fetch for every visitor, so it is kept for offline use once a model is.

import { Wllama, type WllamaConfig } from '@wllama/wllama';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm';
import compatWorker from '@wllama/wllama-compat/wasm/wllama.js';
import compatWasm from '@wllama/wllama-compat/wasm/wllama.wasm';
import { InputError } from '../../core/errors';

const CACHE = 'reins-llama.cpp';

const addressOf = (file: string) => new URL(file, import.meta.url).href;

async function keptCopy(address: string): Promise<Blob> {
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (kept) return kept.blob();
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be downloaded.`);
  await (await caches.open(CACHE)).put(address, response.clone());
  return response.blob();
}

async function dropOtherReleases(): Promise<void> {
  const cache = await caches.open(CACHE);
  const current = [wasm, compatWasm, compatWorker].map(addressOf);
  for (const { url } of await cache.keys()) if (!current.includes(url)) await cache.delete(url);
}

async function findFiles() {
  const asUrl = async (file: string) => URL.createObjectURL(await keptCopy(addressOf(file)));
  const needsCompat = new Wllama({ default: wasm }, { logger: SILENT }).getWorkerResources().compat;
  await dropOtherReleases();
  return needsCompat
    ? { wasm: await asUrl(compatWasm), worker: await asUrl(compatWorker) }
    : { wasm: await asUrl(wasm) };
}

const SILENT = { debug() {}, log() {}, warn() {}, error() {} };

let files: { wasm: string; worker?: string } | undefined;

/** A wllama that takes all its code from this site. Left to itself, it takes the build for Safari from a CDN. */
export async function createWllama(logger: Partial<WllamaConfig['logger']> = {}): Promise<Wllama> {
  files ??= await findFiles().catch(() => {
    throw new InputError('llama.cpp, which runs the model, could not be downloaded and kept. Check your connection.');
  });
  const wllama = new Wllama({ default: files.wasm }, { logger: { ...SILENT, ...logger } });
  wllama.setCompat(files.worker ? { wasm: files.wasm, worker: files.worker } : null);
  return wllama;
}
