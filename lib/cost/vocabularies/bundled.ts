import { byteLength } from '../../core/bytes';
import type { BundledTokenizer } from '../tokenizer-names';
import { countByWord } from './count-by-word';
import type { Vocabulary } from './vocabulary';

const RANKS = {
  o200k_base: () => import('gpt-tokenizer/bpeRanks/o200k_base'),
  cl100k_base: () => import('gpt-tokenizer/bpeRanks/cl100k_base'),
};

/** `<|endoftext|>` in a prompt is plain text, to the providers too. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export async function loadBundled(name: BundledTokenizer): Promise<Vocabulary> {
  const [{ GptEncoding }, { default: ranks }] = await Promise.all([import('gpt-tokenizer/GptEncoding'), RANKS[name]()]);
  const encoding = GptEncoding.getEncodingApi(name, () => ranks);
  // The library's own cache is keyed by slices, each of which keeps a whole text in memory.
  encoding.setMergeCacheSize(0);
  return {
    count: countByWord((word) => encoding.countTokens(word, AS_PLAIN_TEXT)),
    spans: (text) =>
      encoding.encode(text, AS_PLAIN_TEXT).map((id) => {
        const token = ranks[id] ?? [];
        return { bytes: typeof token === 'string' ? byteLength(token) : token.length };
      }),
  };
}
