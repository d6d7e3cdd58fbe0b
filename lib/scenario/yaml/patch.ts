import { type Document, isMap, isNode, isScalar, isSeq, type YAMLMap } from 'yaml';
import { isJsonObject, type JsonObject } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { valueAt } from '../../core/paths';
import { isSameValue } from '../edits/changes';
import { THE_SCENARIO } from '../scenario';
import type { ScenarioInput } from '../schema';
import { readDocument } from './document';
import { writeScenario } from './scenario-file';
import { parseYaml } from './syntax';
import { keyText } from './value';

const read = (text: string) => readDocument(text, THE_SCENARIO, LIMITS.scenarioBytes, (value) => value);

/** Where each new item stood in the old list: the same item, or else one of its name, or else the next one left. */
function oldPlaces(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const nameOf = (item: unknown) => valueAt(item, ['name']);
  const isNamesake = (old: unknown, item: unknown) => nameOf(item) !== undefined && nameOf(old) === nameOf(item);
  const left = new Set(before.keys());
  function take(isWanted: (old: unknown) => boolean): number | undefined {
    for (const place of left) if (isWanted(before[place]) && left.delete(place)) return place;
    return undefined;
  }
  const places: (number | undefined)[] = [];
  for (const matches of [isSameValue, isNamesake, () => true]) {
    for (const [index, item] of after.entries()) {
      places[index] ??= take((old) => matches(old, item));
    }
  }
  return places;
}

/** Changes a document in place. `keepsAliases`: false spells each one out, for when its anchor has changed. */
function createPatcher(document: Document, keepsAliases: boolean) {
  function patchMap(map: YAMLMap, before: JsonObject, after: JsonObject): void {
    const pairs = new Map(map.items.map((pair) => [isScalar(pair.key) && keyText(pair.key), pair]));
    const entries = Object.entries(after).filter(([, value]) => value !== undefined);
    map.items = entries.map(([key, value]) => {
      const pair = pairs.get(key) ?? document.createPair(key, null);
      pair.value = patch(pair.value, pairs.has(key) ? before[key] : undefined, value);
      return pair;
    });
  }

  function patch(node: unknown, before: unknown, after: unknown): unknown {
    // In a list, so that another order of keys counts as a change.
    const isUnchanged = isSameValue([before], [after]);
    if (isUnchanged && (keepsAliases || isScalar(node))) return node;
    if (isMap(node) && isJsonObject(before) && isJsonObject(after)) patchMap(node, before, after);
    else if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
      const { items } = node;
      node.items = oldPlaces(before, after).map((place = -1, index) =>
        patch(items[place], before[place], after[index]),
      );
    } else if (isScalar(node) && typeof before === 'string' && typeof after === 'string') node.value = after;
    else {
      const { comment, commentBefore, spaceBefore } = isNode(node) ? node : {};
      const fresh = document.createNode(after, { aliasDuplicateObjects: false });
      return Object.assign(fresh, { comment, commentBefore, spaceBefore });
    }
    return node;
  }

  return patch;
}

/** Undefined when the result does not read back as the scenario. */
function patched(typed: string, input: ScenarioInput, keepsAliases: boolean): string | undefined {
  try {
    const before = read(typed);
    if (isSameValue(before, input)) return typed;
    const { document } = parseYaml(typed, THE_SCENARIO);
    // The order of the top-level keys means nothing, so they stay as they were typed.
    const order = Object.fromEntries(Object.keys(before ?? {}).map((key) => [key, undefined]));
    createPatcher(document, keepsAliases)(document.contents, before, { ...order, ...input });
    const text = document.toString({ lineWidth: 0 });
    return isSameValue(read(text), input) ? text : undefined;
  } catch {
    // An alias has lost its anchor.
    return undefined;
  }
}

/** The scenario as YAML. What a person typed earlier keeps its comments and layout wherever it still holds. */
export function yamlFor(input: ScenarioInput, typed: string | undefined): string {
  if (typed === undefined) return writeScenario(input);
  return patched(typed, input, true) ?? patched(typed, input, false) ?? writeScenario(input);
}
