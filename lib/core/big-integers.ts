/**
 * A JavaScript number holds whole numbers only up to 2^53, and many ids are longer. Reins carries those as `bigint`.
 * `JSON.parse` and `JSON.stringify` cannot, nor can the SDKs that call them, so each passes through them as a marked string.
 */

/** Drawn afresh in each process, so that no text from outside is taken for a number. */
export const MARK = `bigint${Math.random().toString(36).slice(2)}:`;

/** Up to 4,300 digits, which is Python's limit too. Longer numbers take too long to convert. */
const LONG_INTEGER = /(?<![\w.+"-])-?[1-9]\d{15,4299}(?:\.0+)?(?![\d.eE])/g;
/** Sixteen `\d` in a row, since the regex engine searches for that far faster than for `\d{16}`. */
const SIXTEEN_DIGITS = new RegExp('\\d'.repeat(16));
/** In JSON that is itself inside a JSON string, the quotes are escaped. */
const MARKED = new RegExp(`\\\\{0,7}"${MARK}(-?\\d+)\\\\*"`, 'g');

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** The number that a text spells: a `bigint` if it is whole, has no exponent, and is past 2^53. */
export function exactNumber(text: string): number | bigint {
  const number = Number(text);
  const digits = Math.abs(number) > Number.MAX_SAFE_INTEGER && /^([+-]?\d{1,4300})(?:\.0+)?$/.exec(text)?.[1];
  return digits ? BigInt(digits) : number;
}

/** For a program that may give a value to its own `JSON.stringify`: a copy with each `bigint` as a string of digits. */
export function withDigitsAsText<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, (_key, each) => (typeof each === 'bigint' ? String(each) : each)));
}

/** A replacer for `JSON.stringify`. */
export function markBigInteger(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? MARK + value : value;
}

type MarkedJson = null | boolean | number | string | MarkedJson[] | { [key: string]: MarkedJson };

/** A copy that is safe for `JSON.stringify`. */
export function markValue(value: object): Record<string, MarkedJson> {
  return JSON.parse(JSON.stringify(value, markBigInteger));
}

/** Makes JSON safe for `JSON.parse`. It takes a whole document, or any of its lines. */
export function markText(json: string): string {
  if (!SIXTEEN_DIGITS.test(json)) return json;
  let inString = false;
  let at = 0;
  return json.replace(LONG_INTEGER, (token, start: number) => {
    for (; at < start; at++) {
      if (json[at] === '\\') at++;
      else if (json[at] === '"') inString = !inString;
    }
    const number = !inString && exactNumber(token);
    return typeof number === 'bigint' ? `"${MARK}${number}"` : token;
  });
}

/** Puts the bare digits back into JSON that was written from marked values. */
export function unmarkText(json: string): string {
  return json.includes(MARK) ? json.replace(MARKED, '$1') : json;
}

/** Turns the marked strings of a freshly parsed value into numbers, in place. */
export function unmarkValue(value: unknown): unknown {
  if (typeof value === 'string') return value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value;
  if (typeof value !== 'object' || value === null) return value;
  for (const [key, child] of Object.entries(value)) {
    const unmarked = unmarkValue(child);
    if (unmarked !== child) Reflect.set(value, key, unmarked);
  }
  return value;
}
