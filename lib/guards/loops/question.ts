import type { Call } from '../../core/events';
import { forEachLeaf, type Json } from '../../core/json';
import { createMemory, lastSeen, noSightings, type Sightings, see } from './memory';
import { isBookkeeping, isOpaque, sample, withoutStutter } from './noise';
import { type Verb, verbOfCall } from './signs';
import { advance, beforeFirstToken, hashOf, joined, looseHashOf } from './tokens';

/**
 * How a call stands to the tool's recent calls. `next`: the same frame about another subject, as in a batch or a sweep.
 * `reworded`: the same wish in other words. `tinkered`: one long command, barely changed.
 */
type Kinship = 'next' | 'reworded' | 'tinkered' | 'other';

/** What a call asks. */
export interface Question {
  /** The same however the call is respelled, and whatever nonce it carries. */
  key: number;
  /** Its arguments, as text. */
  leaves: string[];
  verb: Verb | undefined;
  /** An argument runs over several lines, as a file or a script does. */
  hasContent: boolean;
  /** An argument is code, in which every mark matters. */
  isCode: boolean;
  kinship: Kinship;
  /** How many calls of the tool came before it. */
  ordinal: number;
  /** How many different tokens it holds. */
  size: number;
  /** Whether it holds the token with this hash. It can tell until the tool's next call. */
  holds(hash: number): boolean;
  /** The numbers and ids that the tool's recent calls did not hold. */
  newValues: string[];
  /** The new tokens, when the call is the last one with a word or two swapped for others. */
  swapped: string[];
}

interface Habit {
  calls: number;
  lastSize: number;
  /** For each token, the number of the last call that held it. */
  lastUse: Sightings;
}

const RECENT_CALLS = 12;
const MOST_LEAVES = 64;
const LONGEST_LEAF = 2000;
/** Past this, a text is content, in which every comma matters. */
const LONGEST_NAME = 80;
const MOST_SWAPPED = 2;
/** A second hash widens the key. With one alone, a run of 100,000 different calls would likely seem to hold a repeat. */
const CHECK = { seed: 0x5bd1e995, mask: 2 ** 21 - 1 };
/** From this many tokens on, and with this share of them in recent use, a call is one or the other. */
const REWORDED = { size: 5, familiar: 0.6 };
const TINKERED = { size: 7, familiar: 0.8 };

const CODE = /[=;{}<>|]|\w\(|\s-[a-z]/;
const REMARK = /^(?:description|explanation|justification|reason|purpose)$/;

const holdsCode = (value: Json) => typeof value === 'string' && CODE.test(value.slice(0, LONGEST_LEAF));

function kinshipOf(question: Question, unfamiliar: number): Kinship {
  const { leaves, verb, isCode, hasContent, size, ordinal, newValues, swapped } = question;
  const isAs = (like: typeof REWORDED) => size >= like.size && 1 - unfamiliar / size >= like.familiar;
  if (ordinal === 0 || size === 0) return 'other';
  if (newValues.length > 0 && (swapped.length > 0 || !isAs(REWORDED)))
    return newValues.every(isOpaque) ? 'other' : 'next';
  if (verb === 'search' && !isCode) {
    const isElsewhere = swapped.length > 0 && !swapped.some((word) => leaves[0]?.toLowerCase().includes(word));
    return isElsewhere ? 'next' : 'reworded';
  }
  if (leaves.length === 1 && !hasContent && isAs(TINKERED)) return 'tinkered';
  if (size <= leaves.length + 1 || (swapped.length === 1 && leaves.includes(swapped[0] ?? ''))) return 'next';
  return isAs(REWORDED) ? 'reworded' : 'other';
}

export function createQuestions(isSupplied: (id: string) => boolean) {
  const habits = createMemory<Habit>(500);

  /** It only makes the call unique, or says why it is made. */
  function isAside(name: string, value: Json): boolean {
    if (typeof value !== 'string') return isBookkeeping(name);
    if (isBookkeeping(name) || (REMARK.test(name) && value.length <= LONGEST_NAME)) return true;
    return /^[\w-]{8,64}$/.test(value) && isOpaque(value) && !isSupplied(value);
  }

  function meaningOf(call: Call): Pick<Question, 'key' | 'leaves' | 'isCode'> {
    const given = Object.entries(call.arguments ?? {});
    const telling = given.length < 2 ? given : given.filter(([name, value]) => !isAside(name, value));
    const meant = telling.length > 0 ? telling : given;
    const isCode = meant.some(([, value]) => holdsCode(value));
    const leaves: string[] = [];
    // Sums, so that the order of the keys makes no difference.
    let key = hashOf(call.tool);
    let check = 0;
    for (const [name, value] of meant) {
      let hash = 0;
      forEachLeaf(value, (leaf, field) => {
        if (leaf === null) return;
        const text = withoutStutter(String(leaf));
        const spell = isCode || text.length > LONGEST_NAME ? hashOf : looseHashOf;
        const spelling = spell(text.trim());
        if (spelling !== 0) check = (check + spell(text.trim(), CHECK.seed)) & CHECK.mask;
        hash = field ? hash + joined(hashOf(field), spelling) : joined(hash, spelling);
        if (leaves.length < MOST_LEAVES) leaves.push(sample(text, LONGEST_LEAF));
      });
      if (hash !== 0) key += joined(hashOf(name), hash);
    }
    return { key: check * 2 ** 31 + (key >> 1), leaves, isCode };
  }

  function read(call: Call): Question {
    const { key, leaves, isCode } = meaningOf(call);
    const { calls, lastSize, lastUse } = habits.get(call.tool) ?? { calls: 0, lastSize: 0, lastUse: noSightings() };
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
    habits.set(call.tool, { calls: now, lastSize: size, lastUse });

    const question: Question = {
      key,
      leaves,
      verb: verbOfCall(call, leaves[0] ?? ''),
      hasContent: text.includes('\n'),
      isCode,
      kinship: 'other',
      ordinal: calls,
      size,
      holds: (hash) => lastSeen(lastUse, hash) === now,
      newValues,
      swapped: size === lastSize && unfamiliar.length <= MOST_SWAPPED ? unfamiliar : [],
    };
    question.kinship = kinshipOf(question, unfamiliar.length);
    return question;
  }

  return { read, keyOf: (call: Call): number => meaningOf(call).key };
}
