import { type Json, parseJson } from '../../core/json';

/** How the console exporters of OpenTelemetry begin a span or a log record: in Node, and in Python. */
export const PRINTED_RECORD =
  /^\{[ \r]{0,200}\n(?: {2}(?:resource|traceId): | {4}"name": [^\n]*\n {4}"context": \{| {4}"body": [^\n]*\n(?: {4}[ }][^\n]*\n)* {4}"severity_number")/m;

/** Node prints at most 10,000 characters of a text. */
const QUOTED = /'(?:[^'\\\n]|\\.){0,20000}'?|"(?:[^"\\\n]|\\.){0,20000}"?|`(?:[^`\\\n]|\\.){0,20000}`?/;
/** What Node prints in place of the rest of a long text or list, or of a deep value. */
const ELIDED = /(?:,\s{1,40})?\.\.\. \d{1,12} more \w+|\[(?:Object|Array)\]/;
const TOKEN = new RegExp(`(${QUOTED.source})( \\+\\n *)?|(${ELIDED.source})|[A-Za-z_$][\\w$]*(:)?`, 'g');
const ESCAPES: Record<string, string> = { '"': '\\"', "\\'": "'", '\\x': '\\u00' };

/** Node's `console.dir` writes JavaScript, which differs from JSON only in its quotes, keys and elisions. */
function asJson(printed: string): string {
  let isContinued = false;
  return printed.replace(TOKEN, (token, quoted?: string, plus?: string, elided?: string, colon?: string) => {
    if (colon) return `"${token.slice(0, -1)}":`;
    if (elided) return elided.startsWith('[') ? 'null' : '';
    if (!quoted) return token === 'undefined' || token === 'NaN' ? 'null' : token;
    const opening = isContinued ? '' : '"';
    isContinued = plus !== undefined;
    return opening + quoted.slice(1, -1).replace(/\\.|"/g, (found) => ESCAPES[found] ?? found) + (plus ? '' : '"');
  });
}

/** Undefined when the text is neither JSON nor an object as Node prints it. */
export const parsePrinted = (text: string): Json | undefined =>
  parseJson(text.startsWith('{\n    "') ? text : asJson(text));
