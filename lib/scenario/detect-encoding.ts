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

/** The detector's confidence at which any encoding is taken. */
const SURE = 0.3;
/** A few words fit several encodings. The commonest are then taken at this share of the best confidence. */
const COMMONEST = ['cp1252', 'gb18030'];
const COMMON_SHARE = 0.3;

/** The middle of a stretch of ASCII says nothing of the encoding, and would drown the few letters that do. */
const INNER_ASCII = /(?<=[\t-~]{3})[\t-~]+(?=[\t-~]{3})/g;

function detect(bytes: Uint8Array): string | undefined {
  const sample = isomorphicEncode(isomorphicDecode(bytes).replace(INNER_ASCII, ''));
  const ranked = chardet.detectAll(sample, {
    includeEncodings: Object.keys(ENCODINGS),
    compatNames: false,
    ignoreThreshold: true,
  });
  const best = ranked[0]?.confidence ?? 0;
  const sure = ranked.find(
    ({ encoding, confidence }) =>
      confidence >= SURE || (COMMONEST.includes(encoding ?? '') && confidence >= best * COMMON_SHARE),
  );
  return ENCODINGS[sure?.encoding ?? ''];
}

/** Undefined when the detector is not sure. The decoder is not the platform's, since Node 20 misreads Windows-1252. */
export function detectDecoder(bytes: Uint8Array) {
  const encoding = getBOMEncoding(bytes) ?? detect(bytes);
  return encoding ? new TextDecoder(encoding, { fatal: true }) : undefined;
}
