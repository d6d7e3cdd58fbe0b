import { isSilent } from '../../text/results';
import { createFirstSight } from './memory';
import type { News } from './news';
import { sample } from './noise';
import type { Reading } from './reading';
import { denies, undoes } from './signs';
import { hashOf, joined, looseHashOf } from './tokens';

/** A text that may name things to work on. */
interface Source {
  text: string;
  /** The tool whose answer was the same as ever but for an id. Such an id may be a work item, or only a receipt. */
  mintedBy?: { tool: string; wrote: boolean };
}

/** Whether a call dealt with a new `item` that it was given, only passed a `receipt` back, or has `undone` the write before it. */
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
    const isId = name.length >= SHORTEST_WORD && /\d/.test(name);
    const namesIt = ({ text }: Source) => names(text, name, isId);
    const byPerson = told.find(namesIt);
    if (byPerson) return byPerson;
    // Results are full of small numbers, so only the last counts.
    if (/^\d\d?$/.test(name)) return latest?.mintedBy && names(latest.text, name, true) ? latest : undefined;
    const index = found.findLastIndex(namesIt);
    // A list that is being worked through is kept, however many results come after it.
    if (index >= 0) found.unshift(...found.splice(index, 1));
    return index >= 0 ? found[0] : undefined;
  }

  /** The arguments that this tool has not been given before, or the part of a command that was swapped for another. */
  function untriedIn({ event, question, tone }: Reading): string[] {
    // One swap in a command that fails is an attempt to mend it.
    const parts = tone === 'failed' && question.kinship !== 'next' ? [] : question.swapped;
    const tool = hashOf(event.tool);
    return [...question.leaves, ...parts].filter(
      (each) => each.length <= LONGEST_NAME && isUntried(joined(tool, looseHashOf(each))),
    );
  }

  function originOf(untried: readonly string[], reading: Reading, isRetrying: () => boolean): Origin {
    const { event, question, tone, wrote, text } = reading;
    // All that the call asks about is a word of the user's. In a search, that would only be another keyword.
    const [subject = ''] = question.leaves;
    const isOwnSubject = question.verb !== 'search' && subject.length >= SHORTEST_WORD && untried[0] === subject;
    if (isOwnSubject && told[0] && names(told[0].text, subject.toLowerCase(), true)) return 'item';

    const sources = untried.flatMap((name) => sourceOf(name) ?? []);
    if (sources.length === 0) return undefined;
    if (sources.some(({ mintedBy }) => !mintedBy)) return 'item';
    if (latest?.mintedBy?.wrote && sources.includes(latest) && undoes(event.tool)) return 'undone';
    const wentWell = wrote || (!question.verb && (isSilent(text) || (tone === 'fine' && !denies(text.toLowerCase()))));
    const isHandedOn = sources.some(({ mintedBy }) => mintedBy?.tool !== event.tool);
    return wentWell && isHandedOn && !isRetrying() ? 'item' : 'receipt';
  }

  return {
    hear(words: string): void {
      const text = sample(words, LONGEST_SOURCE).toLowerCase();
      keep(told, { text });
      const spans = [...text.matchAll(RANGE)].map(([, from, to]): [number, number] => [Number(from), Number(to)]);
      ranges = [...spans, ...ranges].slice(0, MOST_SOURCES);
    },
    isSupplied: (id: string): boolean => sourceOf(id) !== undefined,
    /** Keeps a call's result as a source. If that is no news, it says where the call's subject came from. */
    follow(reading: Reading, news: News, isRetrying: () => boolean): Origin {
      const { event, text, isMiss, wrote } = reading;
      const isNews = news === 'much' || (news === 'some' && !isMiss);
      const untried = untriedIn(reading);
      const origin = isNews ? undefined : originOf(untried, reading, isRetrying);
      if (news !== 'none') {
        latest = {
          text: sample(text, LONGEST_SOURCE).toLowerCase(),
          mintedBy: isNews ? undefined : { tool: event.tool, wrote },
        };
        keep(found, latest);
      }
      return origin;
    },
  };
}
