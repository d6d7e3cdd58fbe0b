import type { EventOf, SetupChange } from '../core/events';
import { clip } from '../core/format';
import { asText, copyJson, isJsonObject, type Json, type JsonObject } from '../core/json';

/** These parts of a scenario have no bearing on how a run goes. */
const IDLE = ['version', 'name', 'lesson', 'expect', 'variants', 'cases', 'repeats', 'budgetUsd'];
const EXCERPT = { lead: 30, length: 240 };

/** A list of tools, agents or stages, by name, so that one that is added moves no other. */
function byName(list: Json[]): JsonObject | undefined {
  const named = list.flatMap((item) =>
    isJsonObject(item) && typeof item.name === 'string' ? [[item.name, item]] : [],
  );
  const map = Object.fromEntries(named);
  return Object.keys(map).length === list.length ? map : undefined;
}

function within(before: JsonObject, after: JsonObject, prefix: string): SetupChange[] {
  const own = (map: JsonObject, key: string) => (Object.hasOwn(map, key) ? map[key] : undefined);
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => differences(own(before, key), own(after, key), prefix + key));
}

function differences(before: Json | undefined, after: Json | undefined, path: string): SetupChange[] {
  if (isJsonObject(before) && isJsonObject(after)) return within(before, after, `${path}.`);
  if (Array.isArray(before) && Array.isArray(after)) {
    const [one, other] = [byName(before), byName(after)];
    if (one && other) {
      const order = (own: JsonObject, rest: JsonObject) => Object.keys(own).filter((name) => name in rest);
      const moved = differences(order(one, other).join(', '), order(other, one).join(', '), path);
      return [...within(one, other, `${path}.`), ...moved];
    }
    if (before.length === after.length)
      return before.flatMap((item, at) => differences(item, after[at], `${path}.${at}`));
  }
  if (before === after) return [];
  return [
    {
      path,
      ...(before !== undefined && { before: asText(before) }),
      ...(after !== undefined && { after: asText(after) }),
    },
  ];
}

/** How two scenarios, with their defaults filled in, differ in what decides a run. The paths are those of `--set`. */
export function setupChanges(before: object, after: object): SetupChange[] {
  const decisive = (scenario: object): JsonObject =>
    copyJson(Object.fromEntries(Object.entries(scenario).filter(([key]) => !IDLE.includes(key))));
  return within(decisive(before), decisive(after), '');
}

/** Changes that were made one after another, as one list. What was changed back is left out. */
export function mergeChanges(changes: readonly SetupChange[]): SetupChange[] {
  const merged = new Map<string, SetupChange>();
  for (const { after, ...change } of changes) {
    const { after: _replaced, ...first } = merged.get(change.path) ?? { ...change, after };
    merged.set(change.path, { ...first, ...(after !== undefined && { after }) });
  }
  return [...merged.values()].filter(({ before, after }) => before !== after);
}

/** Two long texts, cut down to where they first differ. */
export function excerptChange({ path, before, after }: SetupChange): SetupChange {
  let same = 0;
  while (before?.[same] !== undefined && before[same] === after?.[same]) same += 1;
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > EXCERPT.length;
  const from = isLong ? Math.max(0, same - EXCERPT.lead) : 0;
  const cut = (text?: string) => text && `${from > 0 ? '…' : ''}${clip(text.slice(from), EXCERPT.length)}`;
  return { path, before: cut(before), after: cut(after) };
}

/** All that a fork changed, in brief. */
export function changesOfFork({ changes, results }: EventOf<'run-forked'>): SetupChange[] {
  const replaced = results.map(({ step, position, text, isError }) => ({
    path: `step ${step}, ${isError ? 'error' : 'result'} of call ${position}`,
    after: text,
  }));
  return [...changes, ...replaced].map(excerptChange);
}
