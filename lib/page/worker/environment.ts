import { InputError } from '../../core/errors';
import type { Environment } from '../../run/prepare';
import { database } from '../storage/database';
import { startSandbox } from './start-sandbox';

const keys = new Map<string, string>();
/** Vocabularies that the browser would not store still work until the page is closed. */
const unstored = new Map<string, string>();

export class MissingVocabulary extends InputError {}

export function setKey(origin: string, key: string): void {
  if (key) keys.set(origin, key);
  else keys.delete(origin);
}

export async function keepVocabulary(name: string, text: string): Promise<void> {
  try {
    await (await database()).put('vocabularies', text, name);
  } catch {
    unstored.set(name, text);
  }
}

/** Never downloads: a link names its tokenizer, and opening a link must send nothing anywhere. */
async function readVocabulary(name: string): Promise<string> {
  const stored = database().then((db) => db.get('vocabularies', name));
  const text = unstored.get(name) ?? (await stored.catch(() => undefined));
  if (text === undefined) throw new MissingVocabulary(`The tokenizer "${name}" is not in this browser yet.`);
  return text;
}

export const environment: Environment = {
  readVocabulary,
  keyFor: (origin) => keys.get(origin),
  fetch: (input, init) => fetch(input, init),
  pageOrigin: location.origin,
  startSandbox,
};
