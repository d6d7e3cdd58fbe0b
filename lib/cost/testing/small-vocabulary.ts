/** The printable character that byte-level BPE writes for each byte. */
function byteAlphabet(): string[] {
  let spare = 256;
  return Array.from({ length: 256 }, (_, byte) => {
    const printable = (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
    return String.fromCharCode(printable ? byte : spare++);
  });
}

/**
 * A byte-level BPE `tokenizer.json` in which each of `words` is one token, `<|end|>` is a special token, and
 * any text that starts no word costs a token a byte. Merges are stored as pairs, as in recent files.
 */
export function makeSmallVocabulary(words: readonly string[] = ['hello', ' world', ' order']): string {
  const alphabet = byteAlphabet();
  const tokens = new Set(alphabet);
  const merges: string[][] = [];
  for (const word of words) {
    const [first = '', ...rest] = [...new TextEncoder().encode(word)].map((byte) => alphabet[byte] ?? '');
    rest.reduce((start, letter) => {
      if (!tokens.has(start + letter)) merges.push([start, letter]);
      tokens.add(start + letter);
      return start + letter;
    }, first);
  }
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: true, use_regex: true };
  return JSON.stringify({
    version: '1.0',
    added_tokens: [{ id: tokens.size, content: '<|end|>', special: true }],
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: null,
    decoder: byteLevel,
    model: { type: 'BPE', vocab: Object.fromEntries([...tokens].map((token, id) => [token, id])), merges },
  });
}
