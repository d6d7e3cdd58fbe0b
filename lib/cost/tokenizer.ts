import type { CountTokens } from '../core/ports';
import { isBundledTokenizer } from './tokenizer-names';
import { loadBundled } from './vocabularies/bundled';
import type { Vocabulary } from './vocabularies/vocabulary';
import { CHUNK_LENGTH, splitIntoChunks, splitIntoTokens } from './vocabularies/vocabulary';

export interface Tokenizer {
  name: string;
  count: CountTokens;
  /**
   * One piece a token, which join back to the text. Where tokens split a character, the last of them holds it
   * and the others are empty.
   */
  pieces(text: string): string[];
}

/** Gives the text of the `tokenizer.json` for a Hugging Face name, or for `file:<name>`. */
export type ReadVocabulary = (name: string) => Promise<string>;

/** A result is counted by a guard and then by the measure, and an edit changes little of a long prompt. */
const REMEMBERED_CHUNKS = 2000;

function createTokenizer(name: string, vocabulary: Vocabulary): Tokenizer {
  const counts = new Map<string, number>();

  function countChunk(chunk: string): number {
    let tokens = counts.get(chunk);
    if (tokens === undefined) {
      tokens = vocabulary.count(chunk);
      if (counts.size === REMEMBERED_CHUNKS) counts.clear();
      counts.set(chunk, tokens);
    }
    return tokens;
  }

  function count(text: string): number {
    if (text.length <= CHUNK_LENGTH) return countChunk(text);
    let tokens = 0;
    for (const chunk of splitIntoChunks(text)) tokens += countChunk(chunk);
    return tokens;
  }

  const pieces = (text: string) =>
    [...splitIntoChunks(text)].flatMap((chunk) => splitIntoTokens(chunk, vocabulary.spans(chunk)));
  return { name, count, pieces };
}

async function loadVocabulary(name: string, readVocabulary: ReadVocabulary): Promise<Vocabulary> {
  if (isBundledTokenizer(name)) return loadBundled(name);
  const [text, { openVocabulary }] = await Promise.all([readVocabulary(name), import('./vocabularies/open-weight')]);
  return openVocabulary(name, text);
}

const loaded = new Map<string, Promise<Tokenizer>>();

/** Loads each name once. A load that failed is tried afresh. */
export function loadTokenizer(name: string, readVocabulary: ReadVocabulary): Promise<Tokenizer> {
  let tokenizer = loaded.get(name);
  if (!tokenizer) {
    tokenizer = loadVocabulary(name, readVocabulary).then((vocabulary) => createTokenizer(name, vocabulary));
    loaded.set(name, tokenizer);
    tokenizer.catch(() => forgetTokenizer(name));
  }
  return tokenizer;
}

/** For when another file is chosen under the same name. */
export function forgetTokenizer(name: string): void {
  loaded.delete(name);
}
