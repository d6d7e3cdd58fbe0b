// Stage 2 of 3. Measures what is new in a call and in its result. It remembers the run, and judges nothing.
import { createFirstSight, createMemory } from './memory';
import { createMentions } from './mentions';
import type { NormalCall } from './normalise';
import { createCounterTest, createTrends } from './numbers';
import { THRESHOLDS } from './thresholds';
import { beforeFirstToken, joined, nextToken, sample, type Tokens } from './tokens';

interface CallNovelty {
  /**
   * How the call stands to earlier ones. `next`: a recent call about another subject, as in a batch. `similar`: a recent
   * call in other words, or for another page.
   */
  likeness: 'same' | 'next' | 'similar' | 'different';
  /** The number of the latest call that was the same, or 0. */
  sameAs: number;
  /** How often it has been made, this time included. */
  times: number;
  /** It failed the last time that it was made. */
  failedBefore?: boolean;
  /** The arguments that the tool's recent calls did not have, followed by the words that were swapped in them. */
  newSubjects: string[];
  /** It is `next` only by a word of a long command that names no file, which is more likely a setting than a subject. */
  swapsSetting?: boolean;
}

type Likeness = Pick<CallNovelty, 'likeness' | 'newSubjects' | 'swapsSetting'>;

interface ResultNovelty {
  /** How many lines are in words that the run has not seen. */
  newLines: number;
  /** How many known lines have new numbers or ids, and how many of those are rows of a list. */
  newValues: number;
  newRows: number;
  /** A number is getting somewhere. */
  hasAdvanced: boolean;
  /** The same for results that say the same, in any order. */
  result: number;
  /** The same for results that differ only in numbers and ids. */
  shape: number;
}

export interface Novelty extends CallNovelty, ResultNovelty {
  /** It is about something new that a person or an earlier result has named. */
  isListed: boolean;
}

/** Numbers are followed in this many lines at each end of a result. */
const FOLLOWED_LINES = 12;
const SHORTEST_WORD = 3;
const FILE_NAME = /\w\.[a-z]/;

/** A flag or a letter that is new in a command is no subject. */
function isSubject(token: string, changed: readonly string[]): boolean {
  if (token.length < SHORTEST_WORD && !/\d/.test(token)) return changed.includes(token);
  return changed.some((subject) => subject.includes(token) && !subject.replaceAll('--', '-').includes(` -${token}`));
}

function compareWithRecent({ tokens, subjects }: NormalCall, recent: readonly Tokens[]): Likeness {
  const fresh: string[] = [];
  for (const [hash, token] of tokens) if (!recent.some((each) => each.has(hash))) fresh.push(token);
  const changed = subjects.filter((subject) => fresh.some((token) => subject.includes(token)));
  const isSwap = fresh.length <= THRESHOLDS.swappedTokens && recent.some(({ size }) => size === tokens.size);
  const swapped = isSwap ? fresh.filter((token) => isSubject(token, changed)) : [];
  if (swapped.length > 0) {
    const isLongCommand = subjects.length === 1 && tokens.size > THRESHOLDS.shortCommand;
    // In a script, a name with a dot is as likely to be code.
    const swapsFile = swapped.every((token) => FILE_NAME.test(token)) && !subjects[0]?.includes('\n');
    const swapsSetting = isLongCommand && !swapsFile;
    return { likeness: 'next', newSubjects: swapsSetting ? changed : [...changed, ...swapped], swapsSetting };
  }
  const isSimilar = changed.length === 0 || 1 - fresh.length / tokens.size >= THRESHOLDS.similarShare;
  return { likeness: isSimilar ? 'similar' : 'different', newSubjects: changed };
}

function createCallNovelty(): (call: NormalCall) => CallNovelty {
  const latestOf = createMemory<{ call: number; times: number; failed: boolean }>();
  const recentOf = createMemory<Tokens[]>(500);

  return (call) => {
    const { event, key, tokens } = call;
    const before = latestOf.get(key);
    const times = (before?.times ?? 0) + 1;
    const recent = recentOf.get(event.tool) ?? [];
    latestOf.set(key, { call: event.call, times, failed: call.failed });
    recentOf.set(event.tool, [tokens, ...recent.slice(0, THRESHOLDS.recentCalls - 1)]);
    if (before) return { likeness: 'same', newSubjects: [], sameAs: before.call, times, failedBefore: before.failed };
    if (recent.length === 0) return { likeness: 'different', newSubjects: [], sameAs: 0, times };
    const { likeness, newSubjects, swapsSetting } = compareWithRecent(call, recent);
    return { likeness, newSubjects, swapsSetting, sameAs: 0, times };
  };
}

function createResultNovelty(): (call: NormalCall, isSameCall: boolean) => ResultNovelty {
  const isNew = createFirstSight();
  const advances = createTrends();
  const [opensWithCounter, endsWithCounter] = [createCounterTest(), createCounterTest()];

  return ({ event, key, lines, failed, tone }, isSameCall) => {
    const shape = lines.reduce((sum, { template }) => sum + template, 0);
    const novelty = { newLines: 0, newValues: 0, newRows: 0, hasAdvanced: false, result: shape, shape };
    const isBesideFailure = failed && lines.length > 1;
    // Numbers measure nothing in a complaint about unreadable arguments, or in one more "nothing happened".
    const canAdvance = event.arguments !== null && !(isSameCall && tone === 'empty');
    const valued = new Set<number>();
    lines.forEach((line, at) => {
      const { wording, template, values, numbers } = line;
      // A line is remembered with and without the call's words. Either, seen before, makes it known.
      const isNewWording = isNew(wording);
      const isNewLine = (template === wording || isNew(template)) && isNewWording;
      if (isNewLine) novelty.newLines += 1;
      const fromEnd = lines.length - 1 - at;
      const isCounter =
        at === 0
          ? opensWithCounter(line, shape, isBesideFailure)
          : fromEnd === 0 && endsWithCounter(line, shape, isBesideFailure);
      if (values === 0 || isCounter) return;
      novelty.result += joined(template, values);
      if (isNew(joined(template, values)) && !isNewLine) {
        novelty.newValues += 1;
        if (valued.has(template)) novelty.newRows += 1;
        valued.add(template);
      }
      if (!canAdvance || numbers.length === 0 || Math.min(at, fromEnd) >= FOLLOWED_LINES) return;
      // Each call has its own series too, so that watching several things in turn does not mix them up.
      const hasOwnSeries = isSameCall || lines.length <= FOLLOWED_LINES;
      if (hasOwnSeries && advances(key + wording, line, event.call)) novelty.hasAdvanced = true;
      if (!isSameCall && advances(wording, line, event.call)) novelty.hasAdvanced = true;
    });
    return novelty;
  };
}

export function createNovelty() {
  const compareCall = createCallNovelty();
  const compareResult = createResultNovelty();
  const mentions = createMentions();
  return {
    measure(call: NormalCall): Novelty {
      const { text } = call.event;
      const asked = compareCall(call);
      const answered = compareResult(call, asked.likeness === 'same');
      const { newLines, newValues, newRows } = answered;
      const isListed = newLines < THRESHOLDS.manyLines && asked.newSubjects.some(mentions.has);
      // The one new id that a repeated call hands out is no list of work to do.
      if (newLines + (asked.likeness === 'same' ? newRows : newValues) > 0) mentions.addResult(text);
      return Object.assign(answered, asked, { isListed });
    },
    hear: mentions.addSpeech,
  };
}

const LONGEST_TALK = 4000;

/** Makes a measure of how much of a text is in words that its speaker has not used before, from 0 to 1. */
export function createWordNovelty(): (text: string) => number {
  const isNew = createFirstSight();
  return (words) => {
    const text = sample(words, LONGEST_TALK).toLowerCase();
    let [all, fresh, lastHash] = [0, 0, 0];
    for (const token = beforeFirstToken(); nextToken(token, text); lastHash = token.hash) {
      if (token.kind === 'break') continue;
      all += 1;
      // A word of Chinese is mostly a pair of characters.
      if (isNew(token.kind === 'character' ? joined(lastHash, token.hash) : token.hash)) fresh += 1;
    }
    return fresh / Math.max(all, 1);
  };
}
