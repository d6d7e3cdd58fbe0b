import { STOP_WORDS, termsOf } from './lexicon';

export type MentionKind = 'email' | 'url' | 'date' | 'time' | 'number' | 'path' | 'id' | 'name' | 'phrase';

/** Something in a text that could be an argument. */
export interface Mention {
  text: string;
  kind: MentionKind;
  quoted: boolean;
  at: number;
  end: number;
  /** The word or sign just before it, in lower case: "order" in "order A-17". */
  lead: string;
  /** The terms just before and after it. */
  near: Set<string>;
  /** It is where something goes: "to account AC-2". */
  isDestination: boolean;
}

const TOKEN = /[\w./~][\w./@:~?=&%+-]{0,300}/g;
const QUOTE = /"([^"]{1,600})"|`([^`]{1,600})`|[“「‘《]([^”」’》]{1,600})[”」’》]|(?<!\w)'([^']{1,600})'(?!\w)/;
const NAME = /(?<=[\w,:] )(?!ID\b)(?:[A-Z][a-z]{1,30}(?: [A-Z][a-z]{1,30}){0,3}|[A-Z]{2,6})(?![\w/@-]|\.\w)/;
const MENTION = new RegExp(`${QUOTE.source}|(${NAME.source})|${TOKEN.source}`, 'g');

const DESTINATION = /\b(?:in)?to (?:[a-z]+ )?$|[到给至]\p{sc=Han}{0,2} ?$/u;

const KINDS: [MentionKind, RegExp][] = [
  ['url', /^https?:\/\//],
  ['email', /^[^@]+@[^@.]+\./],
  ['date', /^\d{4}-\d\d-\d\d/],
  ['time', /^\d\d?:\d\d/],
  ['number', /^\d+(?:\.\d+)?$/],
  ['path', /\/.|.\/|^\.[a-z]{2}|\w\w\.[a-z]\w{0,5}$|^\w\.[a-z]{2,4}$/i],
  ['id', /^(?!\d+-?[a-z]+$).*\d|[a-z]_[a-zA-Z]/],
];

function kindOf(token: string): MentionKind | undefined {
  return token.length > 301 || /\s/.test(token) ? undefined : KINDS.find(([, shape]) => shape.test(token))?.[0];
}

const withoutFullStop = (token: string) => token.replace(/[.:?-]{1,3}$/, '');

export function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  for (const match of text.matchAll(MENTION)) {
    const quote = match[1] ?? match[2] ?? match[3] ?? match[4];
    const value = quote ?? withoutFullStop(match[0]);
    const kind = match[5] ? 'name' : (kindOf(value) ?? (quote ? 'phrase' : undefined));
    if (!kind || STOP_WORDS.has(value.toLowerCase())) continue;
    const at = match.index;
    const end = at + (quote ? match[0] : value).length;
    const before = text.slice(Math.max(0, at - 24), at).toLowerCase();
    const lead = /([a-z]+|\p{sc=Han}{1,2}|[$#¥€£])[ :]?$/u.exec(before)?.[1] ?? '';
    const owner = /([a-z]+) (?:#|id |number |of |to |is |named |called )$/.exec(before)?.[1] ?? '';
    const next = /^ ?([a-z]+|\p{sc=Han}{1,2})/u.exec(text.slice(end, end + 24))?.[1] ?? '';
    const near = termsOf(`${owner} ${lead} ${next}`);
    const isDestination = kind !== 'number' && DESTINATION.test(before);
    mentions.push({ text: value, kind, quoted: quote !== undefined, at, end, lead, near, isDestination });
  }
  return mentions;
}

/** A token that is more than a plain word. */
const NO_WORD = new RegExp(`(?<![a-z])(?![a-z]+(?![\\w./@:~?=&%+-]))${TOKEN.source}`, 'gi');

/** The paths, addresses and ids in a result. Quicker than `mentionsIn`, since it runs on every step. */
export function referencesIn(text: string): [MentionKind, string][] {
  const references: [MentionKind, string][] = [];
  // In JSON, a line break is written \n, which would stick to the word after it.
  for (const match of text.replaceAll('\\n', ' ').match(NO_WORD) ?? []) {
    if (!/\d|[./]./.test(match)) continue;
    const token = withoutFullStop(match);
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
  for (const next of mentions.slice(mentions.indexOf(first) + 1)) {
    const between = text.slice(list.at(-1)?.end, next.at).trimStart();
    if (next.kind !== first.kind || !LIST_GAP.test(between)) break;
    list.push(next);
    gap = between;
  }
  // "Paris, France" is one place.
  return first.kind === 'name' && gap.trim() === ',' ? [first] : list;
}
