// GGUF files, in the Cache API: it streams a gigabyte to disk, and keeps either all of a file or none of it.
import { byteMeter } from '../../core/bytes';
import { InputError } from '../../core/errors';
import { formatFileSize } from '../../core/format';
import { modelName } from '../../models/browser/catalog';
import { describeStorageError } from './database';

export interface StoredModel {
  id: string;
  file: Blob;
  /** Another file that is added under the same id has another. */
  version: string | null;
}

const keyOf = (id: string) => `https://models.invalid/?${new URLSearchParams({ id })}`;

async function openModels(): Promise<Cache> {
  if (!isSecureContext) throw new InputError('A browser keeps a model only for a page at https or localhost.');
  return caches.open('reins-models').catch((error) => Promise.reject(new InputError(describeStorageError(error))));
}

export async function readModel(id: string): Promise<StoredModel | undefined> {
  const kept = await (await openModels()).match(keyOf(id));
  return kept && { id, file: await kept.blob(), version: kept.headers.get('etag') };
}

export async function listModels(): Promise<StoredModel[]> {
  const ids = (await (await openModels()).keys()).map(({ url }) => new URL(url).searchParams.get('id') ?? '');
  return (await Promise.all(ids.map(readModel))).filter((model) => model !== undefined);
}

export async function deleteModel(id: string): Promise<void> {
  await (await openModels()).delete(keyOf(id));
}

/** Fails at the first bytes of a file that is no GGUF, and at the end of one that falls short. */
function checkFile(name: string, bytes: number): TransformStream<Uint8Array, Uint8Array> {
  let start = '';
  let seen = 0;
  const notAModel = () => new InputError(`${name} is not a GGUF model. Choose a file whose name ends in .gguf.`);
  return new TransformStream({
    transform(chunk, stream) {
      start += String.fromCharCode(...chunk.subarray(0, 4 - start.length));
      if (!'GGUF'.startsWith(start)) throw notAModel();
      seen += chunk.length;
      stream.enqueue(chunk);
    },
    flush() {
      if (seen < bytes) throw new Error('The file ended early.');
      if (start !== 'GGUF') throw notAModel();
    },
  });
}

export interface ModelSource {
  body: ReadableStream<Uint8Array>;
  bytes: number;
}

export async function keepModel(
  id: string,
  { body, bytes }: ModelSource,
  signal: AbortSignal,
  onProgress: (loaded: number) => void,
): Promise<void> {
  const name = modelName(id);
  const cache = await openModels();
  const { readable, writable } = byteMeter(onProgress);
  const reading = body.pipeThrough(checkFile(name, bytes)).pipeTo(writable, { signal });
  const writing = cache.put(keyOf(id), new Response(readable, { headers: { etag: crypto.randomUUID() } }));
  await Promise.all([reading, writing]).catch(async (error) => {
    if (error instanceof InputError || signal.aborted) throw error;
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    const isFull = error?.name === 'QuotaExceededError' || quota - usage < bytes;
    throw new InputError(
      isFull
        ? `This browser has no room for ${name} (${formatFileSize(bytes)}). Delete another model, free some disk space, or leave private browsing.`
        : `${name} broke off before its end, and none of it was kept. Check your connection and your disk space, and try again.`,
    );
  });
}
