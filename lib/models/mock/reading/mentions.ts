import type { Way } from '../../../text/fields';
import { termsOf } from '../../../text/terms';
import { WORDS } from '../../../text/vocabulary';

/** `words`: a run of plain words, which is a value only for want of a better one. */
export type MentionKind = 'email' | 'url' | 'date' | 'time' | 'number' | 'path' | 'id' | 'name' | 'phrase' | 'words';

/** Something in a text that could be an argument. */
export interface Mention {
  text: string;
  kind: MentionKind;
  quoted: boolean;
  at: number;
  end: number;
  /** The word or sign just before it, in lower case: "in" in "in Oslo". */
  lead: string;
  /** The terms that may say what it is: "order A-17", "6 replicas". */
  before: Set<string>;
  after: Set<string>;
  /** Something comes from it, or goes to it: "to account AC-2". */
  way?: Way;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const TOKEN = /[\w./~][\w./@:~?=&%+-]{0,300}/g;
const QUOTE = /"([^"]{1,600})"|`([^`]{1,600})`|[“「‘《]([^”」’》]{1,600})[”」’》]|(?<!\w)'([^']{1,600})'(?!\w)/;
const NAME =
  /(?<=[\w,:] |\p{sc=Han} ?)(?!ID\b)(?:[A-Z][a-z]{1,30}(?: [A-Z][a-z]{1,30}){0,3}|[A-Z]{2,6})(?![\w/@-]|\.\w)|^[A-Z]{2,6}(?![\w/@.-])|(?<!\w)(?:[#@][a-z][\w-]{0,80}|\+\d[\d -]{6,18}\d)/u;
const WRITTEN_DATE = /\d{4}年\d\d?月\d\d?[日号]|(?:\d\d? [A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} \d\d?,) \d{4}\b/;
const WRITTEN_NUMBER =
  /(?:(?<!\S)-\d{1,20}|\d{1,3}(?:,\d{3}){1,6})(?:\.\d{1,20})?(?![\w-])|\d{1,9}(?:\.\d{1,9})?(?=[a-z]{1,3}(?![\w.-]))/;
const MENTION = new RegExp(
  `${QUOTE.source}|(${WRITTEN_DATE.source})|(${WRITTEN_NUMBER.source})|(${NAME.source})|${TOKEN.source}`,
  'gu',
);

const WAYS: [Way, RegExp][] = [
  ['to', /\b(?:in)?to (?:[a-z]+ )?$|[到给至去往]\p{sc=Han}{0,2} ?$/u],
  ['from', /\bfrom (?:[a-z]+ )?$|从\p{sc=Han}{0,2} ?$/u],
];

const KINDS: [MentionKind, RegExp][] = [
  ['url', /^https?:\/\//],
  ['email', /^[^@]+@[^@.]+\./],
  ['date', /^\d{4}-(?:\d\d-\d\d|[01]\d$)/],
  ['time', /^\d\d?:\d\d/],
  ['number', /^-?\d+(?:\.\d+)?$/],
  ['path', /\/.|.\/|^\.[a-z]{2}|\w\w\.[a-z]\w{0,5}$|^\w\.[a-z]{2,4}$/i],
  ['id', /^(?!\d+-?[a-z]+$).*\d|[a-z]_[a-zA-Z]/],
];

function kindOf(token: string): MentionKind | undefined {
  return token.length > 301 || /\s/.test(token) ? undefined : KINDS.find(([, shape]) => shape.test(token))?.[0];
}

const withoutFullStop = (token: string) => token.replace(/[.:?-]{1,3}$/, '');

/** "March 9, 2026", "9 March 2026" and 2026年3月9日 are all 2026-03-09. */
function isoDateOf(written: string): string {
  const numbers = written.match(/\d+/g) ?? [];
  const named = MONTHS.findIndex((month) => written.toLowerCase().includes(month)) + 1;
  const parts = named > 0 ? [numbers[1], named, numbers[0]] : numbers;
  return parts.length === 3 ? parts.map((part) => String(part).padStart(2, '0')).join('-') : written;
}

/** What the words around a part of a text say of it. */
export function surroundingsOf(text: string, at: number, end: number): Omit<Mention, 'text' | 'kind' | 'quoted'> {
  const left = text.slice(Math.max(0, at - 24), at).toLowerCase();
  const lead = /([a-z]+|\p{sc=Han}{1,3}|[$#¥€£])[ :：]{0,2}$/u.exec(left)?.[1] ?? '';
  const owner = /([a-z]+) (?:#|id |number |of |to |is |named |called )$/.exec(left)?.[1] ?? '';
  const next = /^ ?([a-z]+|\p{sc=Han}{1,2})/u.exec(text.slice(end, end + 24))?.[1] ?? '';
  const naming = /named|called|叫|名为/.test(lead) ? 'name title' : '';
  const way = WAYS.find(([, shape]) => shape.test(left))?.[0];
  return { at, end, lead, way, before: termsOf(`${owner} ${lead} ${naming}`), after: termsOf(next) };
}

export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(MENTION)].flatMap((match) => {
    const [whole, double, back, curly, single, date, number, name] = match;
    const quote = double ?? back ?? curly ?? single;
    const written = quote ? whole : withoutFullStop(whole);
    const value = quote ?? (date ? isoDateOf(date) : (number?.replaceAll(',', '') ?? written));
    const kind = name ? 'name' : (kindOf(value) ?? (quote || date ? 'phrase' : undefined));
    if (!kind || WORDS.terms.stopWords.has(value.toLowerCase())) return [];
    const around = surroundingsOf(text, match.index, match.index + written.length);
    return { text: value, kind, quoted: quote !== undefined, ...around };
  });
}

/** Without one of these, a token is a plain word. */
const MARK = /\d|[./](?=[\w./@:~?=&%+-])/g;
const IN_TOKEN = /[\w./@:~?=&%+-]/;
const NEXT_TOKEN = new RegExp(TOKEN.source, 'g');

/** The paths, addresses and ids in a result. Quicker than `mentionsIn`, since it runs on every step. */
export function referencesIn(text: string): [MentionKind, string][] {
  const references: [MentionKind, string][] = [];
  // In JSON, a line break is written \n, which would stick to the word after it.
  const plain = text.replaceAll('\\n', ' ');
  MARK.lastIndex = 0;
  for (let done = 0; MARK.test(plain); MARK.lastIndex = done) {
    let start = MARK.lastIndex - 1;
    while (start > done && IN_TOKEN.test(plain.charAt(start - 1))) start -= 1;
    NEXT_TOKEN.lastIndex = start;
    const token = withoutFullStop(NEXT_TOKEN.exec(plain)?.[0] ?? '');
    done = NEXT_TOKEN.lastIndex;
    const kind = kindOf(token);
    if (kind) references.push([kind, token]);
  }
  return references;
}

const LIST_GAP = /^(?:,? ?(?:and|&|vs\.?|和|与|及) ?|[,、，] ?)(?:[a-z]+ |\p{sc=Han}{2} ?)?#?$/u;

/** The mentions that stand in one list with the first: "A-1, A-2 and A-3". */
export function listedWith(first: Mention, mentions: Mention[], text: string): Mention[] {
  const list = [first];
  let gap = '';
  for (const next of mentions.filter(({ at }) => at >= first.end)) {
    const between = text.slice(list.at(-1)?.end, next.at).trimStart();
    if (next.kind !== first.kind || !LIST_GAP.test(between)) break;
    list.push(next);
    gap = between;
  }
  // "Paris, France" is one place.
  return (first.kind === 'name' || first.kind === 'words') && gap.trim() === ',' ? [first] : list;
}
