import { chinese, chineseClaims } from './chinese';
import { english, englishClaims } from './english';
import { stemOf } from './terms';
import type { Sense } from './verbs';
import { WORDS } from './vocabulary';
import { isChinese } from './words';

type DeedName = keyof typeof english.done;

/** A kind of work that an answer can claim. */
export interface Deed {
  name: DeedName;
  /** The words of a tool that does it, and of the result of such a write. */
  sign: RegExp;
  /** It can also be done in the answer itself, as in "I wrote a summary". */
  inWords: boolean;
}

export interface Claim {
  deed: Deed;
  /** "I sent it", as against "it was sent", which may only report what a result said. */
  own: boolean;
}

/** The other tools that can do a deed: an edit can remove a line. */
const ALSO_DONE_BY: Partial<Record<DeedName, Sense[]>> = {
  save: ['create', 'update'],
  update: ['create', 'save'],
  delete: ['update'],
  submit: ['refund'],
};

const inflected = (word: string) =>
  isChinese(word) ? word : `\\b(?:re)?(?:${word}|${stemOf(word)})${word.at(-1)}?(?:e|e?s|ed|ing|ations?|ments?)?\\b`;

function signOf(name: DeedName): RegExp {
  const words = [name, ...(ALSO_DONE_BY[name] ?? [])].flatMap((sense) => [...WORDS.verbs[sense]]);
  return new RegExp([WORDS.done[name].source, ...words.map(inflected)].join('|'), 'i');
}

function patternsOf(name: DeedName) {
  const either = (form: keyof typeof englishClaims) =>
    new RegExp(
      `${englishClaims[form](english.done[name].source)}|${chineseClaims[form](chinese.done[name].source)}`,
      'i',
    );
  const deed: Deed = { name, sign: signOf(name), inWords: name === 'update' };
  return { deed, told: either('told'), own: either('own'), passive: either('passive') };
}

let patterns: ReturnType<typeof patternsOf>[] | undefined;

const compiled = () => (patterns ??= (Object.keys(english.done) as DeedName[]).map(patternsOf));

/** The deeds that the result of a write shows a sign of. */
export const deedsShownIn = (result: string): Deed[] =>
  compiled().flatMap(({ deed }) => (deed.sign.test(result) ? [deed] : []));

/** The deeds that a result speaks of as done, as a status of "cancelled" does. */
export const deedsToldIn = (result: string): Deed[] =>
  compiled().flatMap(({ deed, told }) => (told.test(result) ? [deed] : []));

export function claimsIn(statement: string): Claim[] {
  return compiled().flatMap(({ deed, own, passive }) => {
    // Every claim holds one of these words, and the patterns of a claim are slow to compile.
    if (!WORDS.done[deed.name].test(statement)) return [];
    const isOwn = own.test(statement);
    return isOwn || (passive.test(statement) && !WORDS.answers.history.test(statement)) ? [{ deed, own: isOwn }] : [];
  });
}

/** "I watered the fern", where a tool is called `water_plant`. */
export function claimsVerb(statement: string, verb: string): boolean {
  if (WORDS.answers.onlyLooks.test(verb) || !/^(?:\p{sc=Han}{2}|[a-z]{3,30})$/u.test(verb)) return false;
  return new RegExp((isChinese(verb) ? chineseClaims : englishClaims).ownPast(verb), 'i').test(statement);
}
