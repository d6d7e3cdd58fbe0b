import { isChinese } from '../../../core/words';
import { termsOf } from '../../../text/terms';
import { effectOf, inflectedVerbOf, type Verb, verbOf, WORD_OR_VERB } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import { type Mention, mentionsIn } from './mentions';

/** The mock reads this much of a task, a prompt or a description. */
export const READING_LIMIT = 4000;
const MOST_CLAUSES = 24;

/** A part of the task that asks for one thing. */
export interface Clause {
  text: string;
  terms: Set<string>;
  mentions: Mention[];
  /** What it asks to have done. A question about deleting asks for a `read`. */
  verb?: Verb;
  /** The word that says so, or else the first word. */
  word: string;
  /** It asks for something to be done, perhaps in a verb that the mock does not know. */
  orders: boolean;
  /** It says what not to do. */
  forbids: boolean;
  /** It tells a stage of the larger task, and asks nothing of it. */
  context?: boolean;
  /** Where it starts in the task. */
  at: number;
}

export interface Task extends Pick<Clause, 'text' | 'terms' | 'mentions'> {
  chinese: boolean;
  clauses: Clause[];
  /** What to search for. */
  keywords: string[];
  /** What the stage before came to. */
  handedOver?: string;
}

const BREAK =
  /[.!?;](?=\s|$)|[。！？；，\n]|然后|并且?|之后|(?:,|\b(?:and|then|but)\b)(?= (?:also |then )?([a-z']+)( (?:it|them|the|an?|my|its)\b)?)/g;
/** "In config.yaml, …" says where, and belongs to what follows. */
const PLACE = /^(?:(?:in|for|on|within|inside|under) |在)/;
const FORBIDS = /^(?:do not|don['’]t|never|no need to|without)\b|不要|不许|不得|禁止|请勿|^别/;
const QUESTION =
  /\b(?:why|how|what|which|when|where|who|whether|(?:can|could|should|may|do|did) (?:i|we))\b|^(?:is|are|was|were|does|did|has|have)\b/;
const CHINESE_QUESTION = /吗|是否|为什么|为何|能不能|能否|如何|怎么|什么|多少|哪|谁|几|呢$|了没|(.)[不没]\1/;
const COURTESY =
  /^(?:(?:please|and|then|first|now|also|just|(?:can|could|would|will) you|help me|(?:i|we)(?: need| want|(?: would|['’]d) like)(?: you)?(?: to| an?)?),? )+/;
const STATEMENT =
  /^(?:\S+ ){1,4}(?:is|are|was|were|has|have|had|does|did|\w+n['’]t)\b|^\S+ \w+(?:s|ed) (?:to|about|that)\b|^[^把请帮]*(?:[已是很]|了$)/;
const BEFORE_NOUN = /\b(?:the|an?|my|our|your|their|its|this|that|of|for|about|any|no|not|last|latest) $|[已被的未]$/;
const BEFORE_VERB = /(?:^|\b(?:to|please|you|also|now|just|first|then|and|should|must) )$/;
const LIGHT_VERB = /\b(?:give|issue|process|make|grant|want|need|like) (?:\S+ ){0,5}$/;
const PASSIVE = /\b(?:(?:should|must|to) be|by|needs?|(?:want|need) (?:\S+ ){0,2}\S+) $/;

const IDIOMS: [Verb, RegExp][] = [
  ['read', /^find out/],
  ['test', /^(?:run|execute|运行|执行).{0,80}(?:\b(?:tests?|lint(?:er)?)\b|测试)/],
  ['send', /^tell (?!me\b|us\b)/],
];

/** `mark` is what ends the clause. */
function requestIn(lower: string, mark: string): Pick<Clause, 'verb' | 'word' | 'orders'> {
  const bare = lower.replace(COURTESY, '');
  const word = /^[a-z]+/.exec(bare)?.[0] ?? '';
  const isPolite = bare !== lower || /帮|请(?!问)/.test(lower);
  const asksInChinese = !isPolite && (CHINESE_QUESTION.test(lower) || mark === '？');
  const asks = asksInChinese || QUESTION.test(bare);
  for (const { 0: found, index } of lower.matchAll(WORD_OR_VERB)) {
    const [before, rest] = [lower.slice(Math.max(0, index - 60), index), lower.slice(index)];
    const plain =
      verbOf(found) ?? (PASSIVE.test(before) && /ed$|ing$/.test(found) ? inflectedVerbOf(found) : undefined);
    if (!plain || rest.startsWith('get rid')) continue;
    const verb = IDIOMS.find(([, shape]) => shape.test(rest))?.[0] ?? plain;
    if (effectOf(verb) !== 'read-only' && (asksInChinese || QUESTION.test(before))) break;
    const isNoun = BEFORE_NOUN.test(before) || (WORDS.tools.alsoNouns.has(found) && !BEFORE_VERB.test(before));
    if (!isNoun || (LIGHT_VERB.test(before) && WORDS.tools.alsoNouns.has(found)))
      return { verb, word: found, orders: !asks };
  }
  if (asks || CHINESE_QUESTION.test(lower) || (mark === '?' && !isPolite)) return { verb: 'read', word, orders: false };
  return { word, orders: !WORDS.terms.stopWords.has(word) && !STATEMENT.test(bare) };
}

/** The text in lower case with its quotations blanked, so that nothing in them is taken for an order. */
function unquoted(text: string, mentions: Mention[]): string {
  let plain = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  for (const { quoted, at, end } of mentions) {
    if (quoted) plain = plain.slice(0, at) + '_'.repeat(end - at) + plain.slice(end);
  }
  return plain;
}

function clausesOf(text: string, mentions: Mention[]): Clause[] {
  const plain = unquoted(text, mentions);
  const breaks = [...plain.matchAll(BREAK)].filter(
    ([, next, object]) =>
      !next || verbOf(next) || /^(?:do|never|please)/.test(next) || (object && !WORDS.terms.stopWords.has(next)),
  );
  const clauses: Clause[] = [];
  const ownEnd = text.indexOf('\n\nThis is one stage of a larger task:');
  let start = 0;
  for (const { 0: mark, index: end } of [...breaks, { 0: '', index: text.length }]) {
    const lower = plain.slice(start, end).trim();
    if (/^[,，]$/.test(mark) && PLACE.test(lower) && !requestIn(lower, mark).verb) continue;
    const inside = mentions.filter(({ at }) => at >= start && at < end);
    const clause = { text: text.slice(start, end).trim().replace(/,$/, ''), terms: termsOf(lower), mentions: inside };
    const forbids = FORBIDS.test(lower.replace(/^(?:and |but |please )+/, '').replace(/^(?:do not|don't) forget/, ''));
    const place = { at: text.indexOf(clause.text, start), context: ownEnd >= 0 && start > ownEnd };
    if (lower) clauses.push({ ...clause, ...requestIn(lower, mark), forbids, ...place });
    start = end + mark.length;
  }
  return clauses.slice(0, MOST_CLAUSES);
}

/** The task as one clause, for a call that no part of it asks for. */
export function wholeOf({ text, terms, mentions, clauses }: Task): Clause {
  return { text, terms, mentions, word: clauses[0]?.word ?? '', orders: false, forbids: false, at: 0 };
}

export const CHINESE_FILLER =
  /请问?|帮我|一下|今天|现在|搜索|查找|查询|查看|检索|告诉我|关于|有关|为什么|是什么|怎么样|是多少|多少|如何|[的吗呢了和]/g;

export function keywordsOf(text: string): string[] {
  const words =
    text.replace(CHINESE_FILLER, ' ').match(/\p{sc=Han}+|[\p{sc=Latin}\d][\p{sc=Latin}\d./_-]*|\p{L}+/gu) ?? [];
  const plain = words
    .map((word) => word.replace(/\.$/, ''))
    .filter((word) => !WORDS.terms.stopWords.has(word.toLowerCase()));
  const [first = '', ...rest] = plain;
  return [...new Set(verbOf(first.toLowerCase()) && rest.length > 0 ? rest : plain)].slice(0, 6);
}

export function readTask(whole: string): Task {
  const text = whole.slice(0, READING_LIMIT);
  const mentions = mentionsIn(text);
  const clauses = clausesOf(text, mentions);
  const wanted = clauses.filter(({ forbids }) => !forbids);
  const terms = new Set(wanted.flatMap((clause) => [...clause.terms]));
  const keywords = keywordsOf(wanted.find(({ verb }) => verb)?.text ?? text);
  const handedOver = text.split(', came to this:\n')[1];
  return { text, terms, mentions, clauses, keywords, handedOver, chinese: isChinese(unquoted(text, mentions)) };
}
