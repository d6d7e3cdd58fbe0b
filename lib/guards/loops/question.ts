import type { Call } from '../../core/events';
import { forEachLeaf } from '../../core/json';
import { exactSignature, looseSignature } from './call-signature';
import { createMemory, type Memory } from './memory';
import { hasDigit, hashOf, isBookkeeping, isOpaque, sample, tokensOf, withoutStutter } from './tokens';

/** What a call asks, and how that stands to the tool's recent calls. */
export interface Question {
  /** The same however the call is respelled, and whatever nonce it carries. */
  key: number;
  /** How many calls of the tool came before it. */
  ordinal: number;
  /** Its arguments, as text. */
  leaves: string[];
  /** An argument runs over several lines, as a file or a script does. */
  hasContent: boolean;
  /** An argument is code, in which every mark matters. */
  isCode: boolean;
  tokens: ReadonlySet<string>;
  /** The numbers and ids that the tool's recent calls did not hold. */
  newValues: string[];
  /** The new tokens, when the call is the last one with a word or two swapped for others. */
  swapped: string[];
  /** The last call was such a swap too. */
  isSeries: boolean;
  /** The share of its tokens that the tool's recent calls did hold. */
  familiarity: number;
}

interface Habits {
  calls: number;
  lastSize: number;
  hasSwapped: boolean;
  lastUse: Memory<number>;
}

const RECENT_CALLS = 12;
const MOST_LEAVES = 64;
const LONGEST_LEAF = 2000;
const MOST_SWAPPED = 2;

const CODE = /[=;{}<>|]|\w\(|\s-[a-z]/;

function holdsCode({ arguments: given }: Call): boolean {
  return Object.values(given ?? {}).some(
    (value) => typeof value === 'string' && CODE.test(value.slice(0, LONGEST_LEAF)),
  );
}

const signatureOf = (call: Call) => hashOf(holdsCode(call) ? exactSignature(call) : looseSignature(call));

export function createQuestions(isSupplied: (id: string) => boolean) {
  const habits = createMemory<Habits>(500);

  const isNonce = (value: unknown) =>
    typeof value === 'string' && /^[\w-]{8,64}$/.test(value) && isOpaque(value) && !isSupplied(value);

  /** The call less stutter, and arguments that only make it unique: named as such, or opaque and supplied by nobody. */
  function meaningOf(call: Call): Call {
    const given = Object.entries(call.arguments ?? {});
    const meant = given.length < 2 ? given : given.filter(([name, value]) => !isBookkeeping(name) && !isNonce(value));
    if (meant.length === 0) return call;
    const plain = meant.map(([name, value]) => [name, typeof value === 'string' ? withoutStutter(value) : value]);
    return { ...call, arguments: Object.fromEntries(plain) };
  }

  function read(call: Call): Question {
    const meaning = meaningOf(call);
    const leaves: string[] = [];
    forEachLeaf(meaning.arguments, (leaf) => {
      if (leaf !== null && leaves.length < MOST_LEAVES) leaves.push(sample(String(leaf), LONGEST_LEAF));
    });
    const tokens = new Set(tokensOf(leaves.join(' ')));

    const { calls, lastSize, hasSwapped, lastUse } = habits.get(call.tool) ?? {
      calls: 0,
      lastSize: 0,
      hasSwapped: false,
      lastUse: createMemory(2000),
    };
    const unfamiliar = [...tokens].filter((token) => calls - (lastUse.get(token) ?? -Infinity) > RECENT_CALLS);
    for (const token of tokens) lastUse.set(token, calls);
    const swapped = tokens.size === lastSize && unfamiliar.length <= MOST_SWAPPED ? unfamiliar : [];
    habits.set(call.tool, { calls: calls + 1, lastSize: tokens.size, hasSwapped: swapped.length > 0, lastUse });

    return {
      key: signatureOf(meaning),
      ordinal: calls,
      leaves,
      hasContent: leaves.some((leaf) => leaf.includes('\n')),
      isCode: holdsCode(meaning),
      tokens,
      newValues: unfamiliar.filter(hasDigit),
      swapped,
      isSeries: hasSwapped && swapped.length > 0,
      familiarity: 1 - unfamiliar.length / Math.max(tokens.size, 1),
    };
  }

  return { read, keyOf: (call: Call): number => signatureOf(meaningOf(call)) };
}

const REWORDED = 0.6;
const SENTENCE = 5;

/** It is a sentence or a command, mostly in the words of recent calls. */
export function isReworded({ tokens, familiarity }: Question): boolean {
  return tokens.size >= SENTENCE && familiarity >= REWORDED;
}

/** It asks about another number or id, which is not just one more word in a rewording. */
export function hasNewSubject(question: Question): boolean {
  return question.newValues.length > 0 && (question.swapped.length > 0 || !isReworded(question));
}

/** Its only new number counts the tool's calls, as a draft's does. */
export function isRenumbered({ newValues, ordinal }: Question): boolean {
  return newValues.every((value) => value.replace(/\D/g, '') === String(ordinal + 1));
}

const isName = (token: string) => /^\p{L}/u.test(token) && !isOpaque(token);

/** It seeks the same thing in another place: its arguments are bare names, or it swaps one name that is no keyword. */
export function isElsewhere({ swapped, isSeries, newValues, leaves, tokens }: Question, isSearch: boolean): boolean {
  if (!newValues.every(isName)) return false;
  if (leaves.length > 1 && tokens.size <= leaves.length) return true;
  const [name, ...others] = swapped;
  if (!name || others.length > 0) return false;
  return isSearch
    ? !leaves[0]?.toLowerCase().includes(name)
    : leaves.length > 1 || (isSeries && tokens.size >= SENTENCE);
}

const TINKERED = 0.8;
const COMMAND = 8;

/** It is one long command, and all but the same as recent ones. */
export function isTinkering({ leaves, hasContent, tokens, familiarity }: Question): boolean {
  return leaves.length === 1 && !hasContent && tokens.size >= COMMAND && familiarity >= TINKERED;
}
