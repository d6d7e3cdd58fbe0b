import type { Call } from '../../core/events';
import { forEachLeaf, type Json } from '../../core/json';
import { createMemory, lastSeen, noSightings, type Sightings, see } from './memory';
import {
  advance,
  beforeFirstToken,
  hashOf,
  isBookkeeping,
  isOpaque,
  joined,
  looseHashOf,
  sample,
  withoutStutter,
} from './tokens';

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
  /** How many different tokens it holds. */
  size: number;
  /** Whether it holds the token with this hash. It can tell until the tool's next call. */
  holds(hash: number): boolean;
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
  lastUse: Sightings;
}

const RECENT_CALLS = 12;
const MOST_LEAVES = 64;
const LONGEST_LEAF = 2000;
const MOST_SWAPPED = 2;

const CODE = /[=;{}<>|]|\w\(|\s-[a-z]/;

/** Past this, a text is content, in which every comma matters. */
const LONGEST_NAME = 80;

const holdsCode = (value: Json) => typeof value === 'string' && CODE.test(value.slice(0, LONGEST_LEAF));

export function createQuestions(isSupplied: (id: string) => boolean) {
  const habits = createMemory<Habits>(500);

  const isNonce = (value: Json) =>
    typeof value === 'string' && /^[\w-]{8,64}$/.test(value) && isOpaque(value) && !isSupplied(value);

  /** The call less stutter, and arguments that only make it unique: named as such, or opaque and supplied by nobody. */
  function meaningOf(call: Call): Pick<Question, 'key' | 'leaves' | 'isCode'> {
    const given = Object.entries(call.arguments ?? {});
    const telling = given.length < 2 ? given : given.filter(([name, value]) => !isBookkeeping(name) && !isNonce(value));
    const meant = telling.length > 0 ? telling : given;
    const isCode = meant.some(([, value]) => holdsCode(value));
    const leaves: string[] = [];
    // A sum, so that the order of the arguments makes no difference.
    let key = hashOf(call.tool);
    for (const [name, value] of meant) {
      let hash = 0;
      forEachLeaf(value, (leaf, field) => {
        if (leaf === null) return;
        const text = withoutStutter(String(leaf));
        const spelling = isCode || text.length > LONGEST_NAME ? hashOf(text.trim()) : looseHashOf(text);
        hash = field ? hash + joined(hashOf(field), spelling) : joined(hash, spelling);
        if (leaves.length < MOST_LEAVES) leaves.push(sample(text, LONGEST_LEAF));
      });
      if (hash !== 0) key += joined(hashOf(name), hash);
    }
    return { key: key >> 1, leaves, isCode };
  }

  function read(call: Call): Question {
    const { key, leaves, isCode } = meaningOf(call);
    const habit = habits.get(call.tool) ?? { calls: 0, lastSize: 0, hasSwapped: false, lastUse: noSightings() };
    const { calls, lastSize, hasSwapped, lastUse } = habit;
    const now = calls + 1;
    const text = leaves.join(' ').toLowerCase();
    const unfamiliar: string[] = [];
    const newValues: string[] = [];
    let size = 0;
    for (const token = beforeFirstToken(); advance(token, text); ) {
      const used = token.kind === 'break' ? now : see(lastUse, token.hash, now);
      if (used < now) size += 1;
      if (used > 0 && now - used <= RECENT_CALLS) continue;
      const word = text.slice(token.start, token.end);
      unfamiliar.push(word);
      if (token.kind === 'value') newValues.push(word);
    }
    const swapped = size === lastSize && unfamiliar.length <= MOST_SWAPPED ? unfamiliar : [];
    habits.set(call.tool, { calls: now, lastSize: size, hasSwapped: swapped.length > 0, lastUse });

    return {
      key,
      ordinal: calls,
      leaves,
      hasContent: text.includes('\n'),
      isCode,
      size,
      holds: (hash) => lastSeen(lastUse, hash) === now,
      newValues,
      swapped,
      isSeries: hasSwapped && swapped.length > 0,
      familiarity: 1 - unfamiliar.length / Math.max(size, 1),
    };
  }

  return { read, keyOf: (call: Call): number => meaningOf(call).key };
}

const REWORDED = 0.6;
const SENTENCE = 5;

/** It is a sentence or a command, mostly in the words of recent calls. */
export function isReworded({ size, familiarity }: Question): boolean {
  return size >= SENTENCE && familiarity >= REWORDED;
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
export function isElsewhere({ swapped, isSeries, newValues, leaves, size }: Question, isSearch: boolean): boolean {
  if (!newValues.every(isName)) return false;
  if (leaves.length > 1 && size <= leaves.length) return true;
  const [name, ...others] = swapped;
  if (!name || others.length > 0) return false;
  return isSearch ? !leaves[0]?.toLowerCase().includes(name) : leaves.length > 1 || (isSeries && size >= SENTENCE);
}

const TINKERED = 0.8;
const COMMAND = 8;

/** It is one long command, and all but the same as recent ones. */
export function isTinkering({ leaves, hasContent, size, familiarity }: Question): boolean {
  return leaves.length === 1 && !hasContent && size >= COMMAND && familiarity >= TINKERED;
}
