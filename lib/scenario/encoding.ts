/** What Windows saves text in: the detector's name for each encoding, and the decoder's. */
const _ENCODINGS: Record<string, string> = {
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
const _COMMONEST = ['cp1252', 'gb18030'];
const _TIE = 0.03;
/** ASCII words say nothing of the encoding, and would drown the few that do. */
const _ASCII_WORDS = /[\t-?][\t-~]*[\t-?]/g;

const UTF8 = 'utf-8';
const _NEWLINE = 0x0a;

/** Hears a remark on how a file was read. */
export type Note = (message: string) => void;

const _isAscii = (bytes: Uint8Array) => bytes.every((byte) => byte > 0 && byte < 0x80);

/** Undefined for bytes that are not UTF-8. `isCut`: they may end inside a character. */
export function decodeUtf8(bytes: Uint8Array, isCut = false): string | undefined {
  try {
    return new TextDecoder(UTF8, { fatal: true }).decode(bytes, { stream: isCut });
  } catch {
    return undefined;
  }
}
