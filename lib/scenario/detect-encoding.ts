// Loaded only for a file that is not plain UTF-8, because the detector's model is large.
import { getBOMEncoding, isomorphicDecode, isomorphicEncode, TextDecoder } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';

/** What Windows saves text in: the detector's name for each encoding, and the decoder's. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp1253: 'windows-1253',
  cp1254: 'windows-1254',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
};

/** A word or two fits several encodings about as well. Such a tie goes to these. */
const COMMONEST = ['cp1252', 'gb18030'];
const TIE = 0.03;

/** Whole words of ASCII say nothing of the encoding, and would drown the few that do. */
const ASCII_WORDS = /[\t-?][\t-~]*[\t-?]/g;

function detect(bytes: Uint8Array): string | undefined {
  // UTF-16 is told by where its zero bytes stand, so those bytes stay in place.
  const sample = bytes.includes(0) ? bytes : isomorphicEncode(isomorphicDecode(bytes).replace(ASCII_WORDS, ' '));
  const ranked = chardet.detectAll(sample, {
    includeEncodings: Object.keys(ENCODINGS),
    compatNames: false,
    ignoreThreshold: true,
  });
  const best = ranked[0]?.confidence ?? 0;
  const sure = ranked.find(
    ({ encoding, confidence }) =>
      confidence >= chardet.MINIMUM_THRESHOLD || (COMMONEST.includes(encoding ?? '') && best - confidence < TIE),
  );
  return ENCODINGS[sure?.encoding ?? ''];
}

/** Undefined when the detector is not sure. The decoder is not the platform's, since Node 20 misreads Windows-1252. */
export function detectDecoder(bytes: Uint8Array) {
  const encoding = getBOMEncoding(bytes) ?? detect(bytes);
  return encoding ? new TextDecoder(encoding, { fatal: true }) : undefined;
}
