import type { SideEffect } from '../core/tool';
import { stemOf } from './terms';
import { WORDS } from './vocabulary';
import { isChinese, wordsOf } from './words';

const EFFECTS = {
  search: 'read-only',
  list: 'read-only',
  read: 'read-only',
  test: 'read-only',
  create: 'create',
  update: 'modify',
  send: 'modify',
  deploy: 'modify',
  run: 'destructive',
  pay: 'destructive',
  refund: 'destructive',
  cancel: 'destructive',
  delete: 'destructive',
} satisfies Record<string, SideEffect>;

/** A kind of thing that a tool does. */
export type Verb = keyof typeof EFFECTS;

/** A verb, or a narrower sense of one that some readers need to tell apart. */
export type Sense = keyof typeof WORDS.verbs;

const NARROWER = { fetch: 'read', save: 'create', book: 'create', submit: 'create' } as const;

const SENSES = new Map(
  Object.entries(WORDS.verbs).flatMap(([sense, words]) => [...words].map((word) => [word, sense as Sense] as const)),
);
const SENSES_BY_STEM = new Map([...SENSES].map(([word, sense]) => [stemOf(word), sense]));

const isNarrower = (sense?: Sense): sense is keyof typeof NARROWER => sense !== undefined && sense in NARROWER;
const toVerb = (sense?: Sense): Verb | undefined => (isNarrower(sense) ? NARROWER[sense] : sense);

export const effectOf = (verb: Verb): SideEffect => EFFECTS[verb];
export const verbOf = (word: string): Verb | undefined => toVerb(SENSES.get(word));

/** Knows every word that is made from a verb: "deletes", "cancelled" and "reservation". */
export const senseOf = (word: string): Sense | undefined => SENSES.get(word) ?? SENSES_BY_STEM.get(stemOf(word));

/** Knows "deletes" and "cancelled", but takes "reservations" for a thing. */
export const inflectedVerbOf = (word: string): Verb | undefined =>
  /(?:(?<!ion|ment|or)s|ed|ing)$/.test(word) ? toVerb(senseOf(word)) : verbOf(word);

/** The word of a tool's name that says what it does. One that could be a noun counts only when there is no other. */
export function verbWordIn(name: string): string | undefined {
  const verbs = wordsOf(name).filter(verbOf);
  return verbs.find((word) => !WORDS.tools.alsoNouns.has(word)) ?? verbs[0];
}

const chineseVerbs = [...SENSES.keys()].filter(isChinese).sort((a, b) => b.length - a.length);

/** Finds English words and Chinese verbs, but no part of a path or an id. */
export const WORD_OR_VERB = new RegExp(`(?<![\\w./-])[a-z]+(?![\\w/-]|\\.\\w)|${chineseVerbs.join('|')}`, 'g');

const WRITING_COMMAND =
  /\bsed -i|\s>>? ?(?!\/dev\/)(?:[./~]|[a-z_][\w-]{0,60}[./])|(?:^|&& )(?:mv|cp|rm|mkdir|touch|chmod|patch|git (?:add|apply|checkout|stash))\s|^(?:insert into|update \w+ set|delete from)\b/i;

/** A shell or SQL command that changes something. */
export const isWritingCommand = (command: string): boolean => WRITING_COMMAND.test(command);

/** Whether a tool's name says that it changes something. A shell's name does not: that depends on the command. */
export function isWritingName(name: string): boolean {
  const word = verbWordIn(name) ?? '';
  // `fx_close` is a price, and `close_ticket` an order.
  const verb = WORDS.tools.alsoNouns.has(word) && wordsOf(name)[0] !== word ? undefined : verbOf(word);
  return verb !== undefined && verb !== 'run' && effectOf(verb) !== 'read-only';
}
