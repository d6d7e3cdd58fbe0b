/// <reference path="./transformers.d.ts" />

import { PreTrainedTokenizer } from '@xenova/transformers/src/tokenizers.js';
import { byteLength } from '../../core/bytes';
import { errorMessage, InputError } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import { parseTokenizerJson } from './tokenizer-json';
import type { TokenSpan, Vocabulary } from './vocabulary';

/** Transformers.js remembers every word that it has met. */
const MOST_REMEMBERED_WORDS = 20_000;

const BYTE_TOKEN = /^<0x[0-9A-F]{2}>$/;

/** SentencePiece writes a space as `▁`; WordPiece drops spaces and marks the rest of a word with `##`. */
function spanOfSpelling(token: string): TokenSpan {
  if (BYTE_TOKEN.test(token)) return { bytes: 1 };
  const text = token.replaceAll('▁', ' ').replace(/^##(?=\p{L}|\d)/u, '');
  return { bytes: byteLength(text), spaced: /^\s/.test(text) };
}

export function openVocabulary(name: string, text: string): Vocabulary {
  const json = parseTokenizerJson(name, text);
  let tokenizer: PreTrainedTokenizer;
  try {
    tokenizer = new PreTrainedTokenizer({ ...json, post_processor: null, decoder: null }, {});
    tokenizer._encode_text('A trial, since some faults show only in use.');
  } catch (error) {
    throw new InputError(`The tokenizer "${name}" cannot be used: ${errorMessage(error)}`);
  }
  const added = new Set(json.added_tokens.map((token) => token.content));
  const isByteLevel = stringifyJson(json.pre_tokenizer).includes('"ByteLevel"');

  function tokenize(chunk: string) {
    const { cache } = tokenizer.model;
    if (cache && cache.size > MOST_REMEMBERED_WORDS) cache.clear();
    return tokenizer._encode_text(chunk);
  }

  function measureToken(token: string): TokenSpan {
    if (!isByteLevel) return spanOfSpelling(token);
    return { bytes: added.has(token) ? byteLength(token) : token.length };
  }

  return {
    count: (chunk) => tokenize(chunk).length,
    // A byte that the vocabulary lacks comes back without a spelling.
    spans: (chunk) => tokenize(chunk).map((token) => measureToken(token ?? '?')),
  };
}
