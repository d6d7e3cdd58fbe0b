// The least that an audit could do: parse each line, and count the tokens of each text once, as the audit counts them.

import { readFileSync } from 'node:fs';
import { forEachLeaf } from '../lib/core/json';
import { loadTokenizer } from '../lib/cost/tokenizer';
import { downloadVocabulary } from '../lib/cost/vocabularies/download';

const { count } = await loadTokenizer('o200k_base', downloadVocabulary);
let tokens = 0;
for (const line of readFileSync(process.argv[2] ?? '', 'utf8').split('\n')) {
  forEachLeaf(JSON.parse(line).messages, (leaf, key) => {
    if (typeof leaf === 'string' && (key === 'content' || key === 'arguments')) tokens += count(leaf);
  });
}
console.log(tokens);
