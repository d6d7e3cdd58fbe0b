import { chinese } from './chinese';
import { english } from './english';

type Entry = RegExp | string;
type Groups = Record<string, Record<string, Entry | undefined> | undefined>;

/** The same groups and keys, with each list of words as a set. */
type Vocabulary<Source> = {
  [Group in keyof Source]: { [Key in keyof Source[Group]]: Source[Group][Key] extends string ? Set<string> : RegExp };
};

const LANGUAGES: Groups[] = [english, chinese];

function join(entries: Entry[]): RegExp | Set<string> {
  const patterns = entries.filter((entry) => entry instanceof RegExp);
  if (patterns.length === 0) return new Set(entries.join(' ').split(' '));
  const flags = new Set(patterns.flatMap((pattern) => [...pattern.flags]));
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), [...flags].join(''));
}

function joinGroup(group: string, keys: string[]) {
  const entriesOf = (key: string) => LANGUAGES.flatMap((language) => language[group]?.[key] ?? []);
  return Object.fromEntries(keys.map((key) => [key, join(entriesOf(key))]));
}

/** Every language at once: a pattern matches, and a set holds, the words of any of them. */
export const WORDS = Object.fromEntries(
  Object.entries(english).map(([group, entries]) => [group, joinGroup(group, Object.keys(entries))]),
) as Vocabulary<typeof english>;
