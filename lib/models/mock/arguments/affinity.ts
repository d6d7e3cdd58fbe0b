import { type Field, isNumeric, isTarget, type Role } from '../../../text/fields';
import { overlap, termsOf } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import type { Mention, MentionKind } from '../reading/mentions';

/** From this score a mention outranks what results say. */
export const SURE = 2;
/** Below this score a mention is a last resort. */
export const LIKELY = 1;

type Suits = Partial<Record<MentionKind, number>>;

const ANY_TEXT: Suits = { name: 3, id: 2.6, phrase: 2.4, path: 2.4, email: 2, url: 2, date: 1.5, time: 1.2, words: 1 };

/** How well each kind of mention suits each kind of argument, before the words around it are weighed. */
const SUITS: Partial<Record<Role, Suits>> = {
  id: { id: 3.8 },
  path: { path: 4 },
  email: { email: 4 },
  url: { url: 4 },
  date: { date: 4 },
  time: { time: 4, date: 2, words: 0.5 },
  title: { phrase: 2.5, name: 0.9, words: 0.5 },
  prose: { phrase: 2.6 },
  other: ANY_TEXT,
};

export const takesWords = ({ role }: Field): boolean => SUITS[role]?.words !== undefined;

const ROLE_TERMS: Partial<Record<Role, Set<string>>> = {
  title: termsOf('title subject 标题 主题'),
  prose: termsOf('saying body text message 内容 正文'),
};
const ID_TERMS = termsOf('id number key ref 编号 单号');

const isMoney = ({ lead, after }: Mention) =>
  /[$¥€£]/.test(lead) || /\b(?:dollar|usd|eur)|[元块]/.test([...after].join());

/** How surely the words around the mention name the field: "account AC-1", "6 replicas". */
function labelOf({ before, after, lead }: Mention, { terms, hints, role, name }: Field): number {
  if (role === 'find' || role === 'replace') return 0;
  if (name === lead || overlap(before, terms) + overlap(before, ROLE_TERMS[role] ?? terms) > 0) return 4;
  if (overlap(after, terms) > 0) return 3;
  return overlap(before, hints) + overlap(after, hints) > 0 ? 2 : 0;
}

/** In "the loan of member M-5", M-5 is no loan's id, if another tool takes a member's. */
function isOthersId({ before }: Mention, { role, terms }: Field, tools: Profile[]): boolean {
  const isSpecific = role === 'id' && overlap(terms, ID_TERMS) < terms.size;
  return (
    isSpecific &&
    overlap(before, ID_TERMS) === 0 &&
    tools.some(({ target }) => target && overlap(before, target.terms) > 0)
  );
}

function suitOf(mention: Mention, field: Field, tool: Profile, isNamed: boolean): number {
  const { kind, text, quoted, lead } = mention;
  const { role } = field;
  if (kind === 'number' && role !== 'page') {
    const isCode = !isMoney(mention) && (lead === '#' || /^\d{4,}$/.test(text));
    if (role === 'id') return isCode || (isNamed && !isMoney(mention)) ? 2.8 : 0;
    if (role === 'amount') return isMoney(mention) ? 7 : 2.5;
    if (isNumeric(field)) return isCode ? 2.2 : 3;
    if (role === 'other' && !quoted) return isCode ? 2.4 : isNamed ? 1.5 : 0.5;
  }
  if (isNumeric(field)) return 0;
  // A `code` that is not run is a parcel's or a coupon's.
  const suits = field.name === 'code' && tool.verb !== 'run' ? ANY_TEXT : SUITS[role];
  const takesQuotes = role === 'find' || role === 'replace' || role === 'command';
  return suits?.[kind] ?? (quoted && takesQuotes ? 3 : quoted && isTarget(field) ? 0.5 : 0);
}

/** An optional argument that nothing names needs another reason: "the last 20 lines", "Thai restaurants". */
function isEvident({ kind, after }: Mention, field: Field, tool: Profile): boolean {
  if (field.role === 'id') return !tool.target;
  if (kind === 'number') return isNumeric(field) && after.size > 0;
  if (kind === 'name') return overlap(after, tool.nouns) > 0 || tool.input.parts.length === 1;
  return kind === field.role || field.role === 'prose';
}

/** How likely it is that a mention is meant for an argument. 0: it is not. */
export function affinityOf(mention: Mention, field: Field, tool: Profile, tools: Profile[]): number {
  const { kind, way, before, lead, text } = mention;
  const label = labelOf(mention, field);
  const suit = suitOf(mention, field, tool, label > 0 || overlap(before, tool.nouns) > 0);
  if (suit === 0 || (way === 'to' && field.way === 'from')) return 0;
  const isPoorTarget = isTarget(field) && (suit < LIKELY || (label === 0 && isOthersId(mention, field, tools)));
  if (isPoorTarget) return field.required ? Math.min(suit, 0.9) : 0;

  const named = label + (way && way === field.way ? 3 : 0);
  if (!field.required && named === 0 && !isEvident(mention, field, tool)) return 0;
  const cues = named + (/^(?:in|at|of|for)$/.test(lead) ? 0.2 : 0);
  // Plain words stand next to an argument's name by chance, too. Of two runs, the longer says more.
  const weight = kind === 'words' ? cues / 3 + Math.min(text.split(' ').length, 5) / 50 : cues;
  const isToolsWord = kind === 'name' && overlap(termsOf(text), tool.terms) > 0;
  return suit + weight + (field.required ? 0.3 : 0) - (isToolsWord ? 1 : 0);
}
