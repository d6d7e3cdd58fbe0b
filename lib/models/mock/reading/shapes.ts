const SHAPES = [
  ['url', /^https?:\/\//],
  ['email', /^[^@]+@[^@.]+\./],
  ['date', /^\d{4}-(?:\d\d-\d\d|[01]\d$)/],
  ['time', /^\d\d?:\d\d/],
  ['number', /^-?\d+(?:\.\d+)?$/],
  ['path', /\/.|.\/|^\.[a-z]{2}|\w\w\.[a-z]\w{0,5}$|^\w\.[a-z]{2,4}$/i],
  ['id', /\d|[a-z]_[a-zA-Z]|^[A-Z]+-[A-Z]+$/],
] as const;

export type Shape = (typeof SHAPES)[number][0];

/** What a piece of text without spaces is, if it is more than a word. */
export function shapeOf(token: string): Shape | undefined {
  return token.length > 301 || /\s/.test(token) ? undefined : SHAPES.find(([, shape]) => shape.test(token))?.[0];
}

/** Without one of these, a token is a plain word. */
const MARK = /\d|[./](?=[\w./@:~?=&%+-])/g;
const IN_TOKEN = /[\w./@:~?=&%+-]/;
const TOKEN = /[\w./~][\w./@:~?=&%+-]{0,300}/g;

/** The paths, addresses and ids in a text. It runs on every result, so it jumps from mark to mark. */
export function identifiersIn(text: string): [Shape, string][] {
  const found: [Shape, string][] = [];
  // In JSON, a line break is written \n, which would stick to the word after it.
  const plain = text.replaceAll('\\n', ' ');
  MARK.lastIndex = 0;
  for (let done = 0; MARK.test(plain); MARK.lastIndex = done) {
    let start = MARK.lastIndex - 1;
    while (start > done && IN_TOKEN.test(plain.charAt(start - 1))) start -= 1;
    TOKEN.lastIndex = start;
    const token = (TOKEN.exec(plain)?.[0] ?? '').replace(/[.:?-]{1,3}$/, '');
    done = TOKEN.lastIndex;
    const shape = /^\d+-?[a-z]+$/.test(token) ? undefined : shapeOf(token);
    if (shape) found.push([shape, token]);
  }
  return found;
}
