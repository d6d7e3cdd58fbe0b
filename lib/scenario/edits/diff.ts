import type { SetupChange } from '../../core/events';
import { clip } from '../../core/format';
import { asText, copyJson, isJsonObject, type Json, type JsonObject } from '../../core/json';
import { type Path, valueAt } from '../../core/paths';
import type { ScenarioInput } from '../schema';

/** No `before`: added. No `after`: removed. */
interface Difference {
  path: Path;
  before?: Json;
  after?: Json;
}

/** A list of tools, agents or stages by name, so that adding one does not read as a change to all that follow it. */
function byName(list: Json[], path: Path): JsonObject | undefined {
  // A built-in tool is attached by its name alone.
  const items = list.map((item) => (path.join() === 'tools' && typeof item === 'string' ? { name: item } : item));
  const named = items.flatMap((item) =>
    isJsonObject(item) && typeof item.name === 'string' ? [[item.name, item]] : [],
  );
  const map = Object.fromEntries(named);
  return Object.keys(map).length === list.length ? map : undefined;
}

function diffMaps(before: JsonObject, after: JsonObject, path: Path): Difference[] {
  const valueOfKey = (map: JsonObject, key: string) => valueAt(map, [key]) as Json | undefined;
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => diffValues(valueOfKey(before, key), valueOfKey(after, key), [...path, key]));
}

function diffLists(before: Json[], after: Json[], path: Path): Difference[] {
  const [one, other] = [byName(before, path), byName(after, path)];
  if (one && other) {
    const order = (map: JsonObject, rest: JsonObject) => Object.keys(map).filter((name) => Object.hasOwn(rest, name));
    const reordered = diffValues(order(one, other).join(', '), order(other, one).join(', '), path);
    return [...diffMaps(one, other, path), ...reordered];
  }
  const longer = before.length > after.length ? before : after;
  const byIndex = longer.flatMap((_, index) => diffValues(before[index], after[index], [...path, index]));
  // An item that comes or goes in the middle shifts the rest, so such a list is shown whole.
  const hasShifted = before.length !== after.length && byIndex.length > Math.abs(before.length - after.length);
  return hasShifted ? [{ path, before, after }] : byIndex;
}

function diffValues(before: Json | undefined, after: Json | undefined, path: Path): Difference[] {
  if (isJsonObject(before) && isJsonObject(after)) return diffMaps(before, after, path);
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after, path);
  return before === after ? [] : [{ path, before, after }];
}

/** How two scenarios differ, for people to read. To turn one into the other, use `changesBetween`. */
function diffScenarios(before: object, after: object): Difference[] {
  const comparable = (scenario: object): JsonObject => ({
    guards: {},
    tools: [],
    agents: [],
    stages: [],
    ...copyJson<JsonObject>(scenario),
  });
  const [one, other] = [comparable(before), comparable(after)];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => diffValues(one[key], other[key], [key]));
}

/** These parts of a scenario have no bearing on how a run goes. */
const KEYS_OUTSIDE_SETUP: Path[number][] = [
  'version',
  'name',
  'lesson',
  'expect',
  'variants',
  'cases',
  'repeats',
  'budgetUsd',
];

/** How two scenarios, with their defaults filled in, differ in what decides a run. The paths are those of `--set`. */
export function setupChanges(one: object, other: object): SetupChange[] {
  return diffScenarios(one, other)
    .filter(({ path: [part = ''] }) => !KEYS_OUTSIDE_SETUP.includes(part))
    .map(({ path, before, after }) => ({
      path: path.join('.'),
      ...(before !== undefined && { before: asText(before) }),
      ...(after !== undefined && { after: asText(after) }),
    }));
}

interface ChangeInWords {
  place: string;
  before?: string;
  after?: string;
}

const LONGEST_VALUE = 400;

function inWords(value: Json | undefined, path: Path): string | undefined {
  if (value === undefined) return undefined;
  const isEntry = path.length === 2;
  if (isEntry && path[0] === 'guards' && typeof value === 'boolean') return value ? 'on' : 'off';
  if (isEntry && path[0] === 'tools' && Object.keys(Object(value)).length === 1) return 'attached';
  return clip(asText(value), LONGEST_VALUE);
}

/** Every difference between two scenarios as they were written. */
export function describeChanges(base: ScenarioInput, edited: ScenarioInput): ChangeInWords[] {
  return diffScenarios(base, edited).map(({ path, before, after }) => ({
    place: path.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' › '),
    before: inWords(before, path),
    after: inWords(after, path),
  }));
}

export const changeInWords = ({ place, after = 'removed' }: ChangeInWords): string => `${place}: ${after}`;
