import { createFirstSight } from './memory';
import type { Reading } from './reading';
import { denies, isSilent, undoes } from './signs';
import { hasDigit, hashOf, joined, looseHashOf, sample } from './tokens';

/** A text that may name things to work on. */
interface Source {
  text: string;
  /** The tool whose answer was the same as ever but for an id. Such an id may be a work item, or only a receipt. */
  mintedBy?: { tool: string; wrote: boolean };
}

export type Origin = 'item' | 'receipt' | 'undone' | undefined;

const MOST_SOURCES = 24;
const LONGEST_SOURCE = 12_000;
const LONGEST_NAME = 80;
const SHORTEST_WORD = 3;
const MOST_LOOKS = 8;

const RANGE = /(\d{1,9}) ?(?:to|through|thru|–|~|\.\.|到|至| - ) ?[a-z#_-]{0,12}(\d{1,9})/g;
const ITEM_STARTS = /(?:^|[,;:，；：、"'“\n[(|*-]|\band|\bor|和) ?$/;
const ITEM_ENDS = /^ ?(?:$|[,;:.，；。、"'”\n\]()|]|and\b|or\b|和)/;
/** Four short items, one after another. */
const LIST = /(?:[,，、\n][^,，、\n]{1,40}){4}/;
const ALPHANUMERIC = /[a-z0-9]/;

/** An id counts wherever it stands. A word or a small number counts only as an item of a list, or at one end of one. */
function names(text: string, name: string, isId: boolean): boolean {
  for (let at = text.indexOf(name), looks = 0; at >= 0 && looks < MOST_LOOKS; at = text.indexOf(name, at + 1)) {
    looks += 1;
    const before = text.slice(Math.max(0, at - 5), at);
    const after = text.slice(at + name.length, at + name.length + 5);
    if (ALPHANUMERIC.test(before.slice(-1) + after.charAt(0))) continue;
    const [starts, ends] = [ITEM_STARTS.test(before), ITEM_ENDS.test(after)];
    if (isId || (starts && ends) || ((starts || ends) && name.length >= SHORTEST_WORD && LIST.test(text))) return true;
  }
  return false;
}

/** Knows what people and results have named, which tells a batch from guessing. */
export function createTargets() {
  const told: Source[] = [];
  const found: Source[] = [];
  const isUntried = createFirstSight();
  let latest: Source | undefined;
  let ranges: [number, number][] = [];

  function keep(sources: Source[], source: Source): void {
    if (sources.unshift(source) > MOST_SOURCES) sources.pop();
  }

  function sourceOf(leaf: string): Source | undefined {
    const name = leaf.trim().toLowerCase();
    if (!name) return undefined;
    const number = Number(/\d{1,9}$/.exec(name)?.[0]);
    if (ranges.some(([from, to]) => number >= from && number <= to)) return told[0];
    const isId = name.length >= SHORTEST_WORD && hasDigit(name);
    const namesIt = ({ text }: Source) => names(text, name, isId);
    const byPerson = told.find(namesIt);
    // Results are full of small numbers.
    if (byPerson || /^\d\d?$/.test(name)) return byPerson;
    const index = found.findLastIndex(namesIt);
    // A list that is being worked through is kept, however many results come after it.
    if (index >= 0) found.unshift(...found.splice(index, 1));
    return index >= 0 ? found[0] : undefined;
  }

  return {
    hear(words: string): void {
      const text = sample(words, LONGEST_SOURCE).toLowerCase();
      keep(told, { text });
      const spans = [...text.matchAll(RANGE)].map(([, from, to]): [number, number] => [Number(from), Number(to)]);
      ranges = [...spans, ...ranges].slice(0, MOST_SOURCES);
    },
    note(result: string, mintedBy?: Source['mintedBy']): void {
      latest = { text: sample(result, LONGEST_SOURCE).toLowerCase(), mintedBy };
      keep(found, latest);
    },
    isSupplied: (id: string): boolean => sourceOf(id) !== undefined,
    /** The arguments that this tool has not been given before, or the part of a command that was swapped for another. */
    untried({ event, question, tone }: Reading): string[] {
      // One swap in a command that fails is an attempt to mend it.
      const parts = tone === 'failed' && !question.isSeries ? [] : question.swapped;
      const given = [...question.leaves.filter((leaf) => leaf.length <= LONGEST_NAME), ...parts];
      return given.filter((each) => isUntried(joined(hashOf(event.tool), looseHashOf(each))));
    },
    /** Whether a call dealt with a new `item` that it was given, only passed a `receipt` back, or has `undone` the repeated write before it. */
    originOf(untried: readonly string[], { event, question, tone, verb, wrote, text }: Reading): Origin {
      // All that the call asks about is a word of the user's. In a search, that would only be another keyword.
      const [subject = ''] = question.leaves;
      const isOwnSubject = verb !== 'search' && subject.length >= SHORTEST_WORD && untried[0] === subject;
      if (isOwnSubject && told[0] && names(told[0].text, subject.toLowerCase(), true)) return 'item';

      const sources = untried.flatMap((name) => sourceOf(name) ?? []);
      if (sources.length === 0) return undefined;
      if (latest?.mintedBy?.wrote && sources.every((source) => source === latest) && undoes(event.tool))
        return 'undone';
      const wentWell = wrote || (!verb && (isSilent(text) || (tone === 'fine' && !denies(text.toLowerCase()))));
      return sources.some(({ mintedBy }) => !mintedBy || (wentWell && mintedBy.tool !== event.tool))
        ? 'item'
        : 'receipt';
    },
  };
}
