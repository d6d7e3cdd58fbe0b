import { clip } from '../core/format';
import { asText, isJsonObject, type Json, type JsonObject } from '../core/json';
import type { WorldChange } from '../core/tool';
import { wordsOf } from '../text/words';
import type { Outcome, ToolResponse } from './response-schema';
import type { World } from './schema';
import { type Filler, withinLimit } from './template';

/** A run's world, by path. Values are replaced and never changed in place, so they can be shared with the scenario. */
type Entries = Map<string, Json>;

/** What an operation would return and change. */
interface Operation {
  result: Json;
  change?: WorldChange;
}

const MOST_HITS = 5;
const EXCERPT = 240;

export function entriesOf(world: World): Entries {
  return new Map(
    Object.entries(world).flatMap(([collection, entries]) =>
      Object.entries(entries).map(([key, value]) => [`${collection}/${key}`, value] as const),
    ),
  );
}

/** The entries as collections again. Each collection of `start` is there, even when it is empty. */
export function worldOf(entries: Entries, start: World): World {
  const collections = new Map(Object.keys(start).map((name) => [name, new Map<string, Json>()]));
  for (const [path, value] of entries) {
    const name = path.slice(0, path.indexOf('/'));
    collections.set(name, (collections.get(name) ?? new Map()).set(path.slice(name.length + 1), value));
  }
  return Object.fromEntries([...collections].map(([name, collection]) => [name, Object.fromEntries(collection)]));
}

export function applyChange(entries: Entries, { path, after }: WorldChange): void {
  if (after === undefined) entries.delete(path);
  else entries.set(path, after);
}

export function holds(entries: Entries, condition: NonNullable<ToolResponse['whenWorld']>, fill: Filler): boolean {
  const value = entries.get(fill.text(condition.entry));
  if (value === undefined) return false;
  const has = (part: string) => asText(value).includes(fill.text(part));
  const { contains, lacks } = condition;
  return (contains === undefined || has(contains)) && (lacks === undefined || !has(lacks));
}

function entriesUnder(entries: Entries, place: string): [key: string, value: Json][] {
  const prefix = place.includes('/') ? place : `${place}/`;
  const keyStart = prefix.indexOf('/') + 1;
  return [...entries].filter(([path]) => path.startsWith(prefix)).map(([path, value]) => [path.slice(keyStart), value]);
}

/** A hit holds at least half of the query's words. */
function search(candidates: [string, Json][], query: string): Json[] {
  const wanted = [...new Set(wordsOf(query))];
  return candidates
    .map(([id, value]) => {
      const text = asText(value);
      const words = new Set(wordsOf(`${id} ${text}`));
      return { id, text, score: wanted.filter((word) => words.has(word)).length };
    })
    .filter(({ score }) => score > 0 && score * 2 >= wanted.length)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_HITS)
    .map(({ id, text }) => ({ id, excerpt: clip(text, EXCERPT) }));
}

const found = (results: Json[]): Operation | undefined => (results.length > 0 ? { result: results } : undefined);

function store(path: string, before: Json | undefined, after: Json): Operation {
  withinLimit(asText(after));
  if (before === undefined) return { result: { ok: true, created: path }, change: { path, after } };
  return { result: { ok: true, updated: path }, change: { path, before, after } };
}

/** Works out an outcome's operation without applying it. Undefined when what it needs is not in the world. */
export function operate(entries: Entries, outcome: Outcome, args: JsonObject, fill: Filler): Operation | undefined {
  if (outcome.list) return found(entriesUnder(entries, fill.text(outcome.list)).map(([key]) => key));
  if (outcome.search) {
    const texts = Object.values(args).filter((value) => typeof value === 'string');
    const query = outcome.query === undefined ? texts.join(' ') : fill.text(outcome.query);
    return found(search(entriesUnder(entries, fill.text(outcome.search)), query));
  }

  const template = outcome.read ?? outcome.write ?? outcome.update ?? outcome.edit ?? outcome.remove;
  if (template === undefined) return { result: null };
  const path = fill.text(template);
  const before = entries.get(path);
  const value = () => (outcome.value === undefined ? args : fill.json(outcome.value));

  if (outcome.write) return store(path, before, value());
  if (before === undefined) return undefined;
  if (outcome.read) return { result: before };
  if (outcome.remove) return { result: { ok: true, removed: path }, change: { path, before } };
  if (outcome.update) {
    const fields = value();
    return store(path, before, isJsonObject(before) && isJsonObject(fields) ? { ...before, ...fields } : fields);
  }
  const find = fill.text(outcome.find ?? '');
  if (typeof before !== 'string' || find === '' || !before.includes(find)) return undefined;
  const edited = before.replace(find, () => fill.text(outcome.replace ?? ''));
  return store(path, before, edited);
}
