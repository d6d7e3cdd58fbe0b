import { unlessInvalid } from '../../core/errors';
import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { isWithin, type Path, valueAt, withValueAt } from '../../core/paths';
import { argumentsOf } from '../../guards/arguments/names';
import type { ScenarioInput } from '../schema';
import { itemName, resolvePath } from './dotted-path';
import {
  type Rename,
  renamedKey,
  renameInCode,
  renameInProse,
  renameInResponses,
  renameInSchema,
} from './rename-within';

/** As much of the scenario's own JSON Schema as says where a tool or an argument is named. */
export interface Outline {
  names?: 'tool' | 'argument' | 'permission';
  anyOf?: Outline[];
  items?: Outline;
  properties?: Record<string, Outline>;
}

interface Place {
  key: string;
  names: Outline['names'];
  /** The nearest map that holds the value. */
  owner: JsonObject;
}

/** Changes each value, from the leaves up. It follows the outline, so it never enters a user's own data. */
function mapByOutline(root: JsonObject, outline: Outline, change: (value: Json, place: Place) => Json): JsonObject {
  function visit(value: Json, outline: Outline, key: string, owner: JsonObject): Json {
    const forms = [outline, ...(outline.anyOf ?? [])];
    const items = forms.find((form) => form.items)?.items;
    const properties = forms.find((form) => form.properties)?.properties;
    const names = forms.find((form) => form.names)?.names ?? items?.names;
    let inner = value;
    if (Array.isArray(value) && items && !names) inner = value.map((item) => visit(item, items, key, owner));
    if (isJsonObject(value) && properties) {
      const entries = Object.entries(value).map(([name, item]) => [
        name,
        visit(item, properties[name] ?? {}, name, value),
      ]);
      inner = Object.fromEntries(entries);
    }
    return change(inner, { key, names, owner });
  }
  return visit(root, outline, '', root) as JsonObject;
}

/** `from` may be all of a dotted name, or its start. */
function renameStart(name: Json, { from, to }: Rename): Json {
  return typeof name === 'string' && isWithin(name, from) ? to + name.slice(from.length) : name;
}

const eachOf = (value: Json, change: (item: Json) => Json | Json[]): Json =>
  Array.isArray(value) ? value.flatMap(change) : ([change(value)].flat()[0] ?? value);

const PROSE = ['system', 'task', 'planFor', 'for', 'description', 'say', 'error', 'message', 'recommendedAction'];

function toolRenamed(scenario: JsonObject, outline: Outline, rename: Rename): JsonObject {
  const { from, to } = rename;
  return mapByOutline(scenario, outline, (value, { key, names, owner }) => {
    if (names === 'tool' || key === 'approvals') {
      return isJsonObject(value) ? renamedKey(value, rename) : eachOf(value, (name) => (name === from ? to : name));
    }
    // With no tool beside it, an argument may be written `tool.argument`.
    if (names === 'argument' && !owner.tool) {
      return eachOf(value, (name) => (name === from ? name : renameStart(name, rename)));
    }
    if (key === 'responses' && isJsonObject(value)) return renamedKey(value, rename);
    if (typeof value === 'string' && PROSE.includes(key)) return renameInProse(value, rename);
    if (key === 'tools' && value === from) return { name: to };
    if ((key !== 'tools' && key !== 'agents') || !isJsonObject(value) || value.name !== from) return value;
    // The server still knows the tool by its old name.
    return {
      ...value,
      name: to,
      ...(isJsonObject(value.mcp) && !value.mcp.all && { mcp: { tool: from, ...value.mcp } }),
    };
  });
}

function argumentRenamed(scenario: JsonObject, outline: Outline, tool: string, rename: Rename): JsonObject {
  const isShared = [scenario.tools].flat().some((other) => {
    if (!isJsonObject(other) || other.name === tool || !isJsonObject(other.parameters)) return false;
    return argumentsOf(other.parameters).own.includes(rename.from);
  });
  /** A bare name stands for that argument of every tool. */
  function forAnyTool(name: Json): Json[] {
    const renamed = renameStart(name, rename);
    if (renamed !== name) return isShared ? [name, renamed] : [renamed];
    return [renameStart(name, { from: `${tool}.${rename.from}`, to: `${tool}.${rename.to}` })];
  }
  return mapByOutline(scenario, outline, (value, { key, names, owner }) => {
    if (names === 'argument' && !owner.tool) return eachOf(value, forAnyTool);
    if (names === 'argument') return [owner.tool, owner.after].includes(tool) ? renameStart(value, rename) : value;
    if (key === 'arguments' && owner.tool === tool && isJsonObject(value)) return renamedKey(value, rename);
    const ofCase = key === 'responses' && isJsonObject(value) && Object.hasOwn(value, tool) && value[tool];
    if (Array.isArray(ofCase) && isJsonObject(value)) return { ...value, [tool]: renameInResponses(ofCase, rename) };
    if (owner.name !== tool) return value;
    if (key === 'parameters' && isJsonObject(value)) return renameInSchema(value, rename);
    if (key === 'code' && typeof value === 'string') return renameInCode(value, rename);
    return key === 'responses' && Array.isArray(value) ? renameInResponses(value, rename) : value;
  });
}

type Renamer = (scenario: JsonObject) => JsonObject;

/** A setting's path and value once a rename is made, and the scenario that the next setting applies to. */
function renameSetting(before: JsonObject, dotted: string, value: Json, renamer: Renamer, { to }: Rename) {
  const path = resolvePath(before, dotted);
  const after = value === null ? before : withValueAt(before, path, value);
  const [renamedBefore, renamedAfter] = [renamer(before), renamer(after)];
  const renamedPath: (string | number)[] = [];
  let rest = dotted;
  const segments = path.map((key, depth) => {
    const here = path.slice(0, depth + 1);
    const name = itemName(valueAt(before, here));
    const isByName = typeof key === 'number' && isWithin(rest, name);
    rest = rest.slice((isByName ? name : String(key)).length + 1);
    const isGone = valueAt(after, here) !== undefined && valueAt(renamedAfter, [...renamedPath, key]) === undefined;
    renamedPath.push(isGone ? to : key);
    return isByName ? itemName(valueAt(renamedBefore, renamedPath)) : renamedPath.at(-1);
  });
  const renamedValue = value === null ? null : (valueAt(renamedAfter, renamedPath) as Json);
  return { dotted: segments.join('.'), value: renamedValue, after };
}

function renameSettings(base: JsonObject, settings: JsonObject, renamer: Renamer, rename: Rename): JsonObject {
  let scenario = base;
  const entries = Object.entries(settings).map(([dotted, value]) => {
    const renamed = unlessInvalid(() => renameSetting(scenario, dotted, value, renamer, rename));
    // A path that led nowhere before is left as it was written.
    if (!renamed) return [dotted, value];
    scenario = renamed.after;
    return [renamed.dotted, renamed.value];
  });
  return Object.fromEntries(entries);
}

/** Renames in the scenario itself, and then wherever a variant or a lesson reaches into it by a path. */
function renameThroughout(input: ScenarioInput, renamer: Renamer, rename: Rename): ScenarioInput {
  const { variants: _variants, cases: _cases, ...base } = input as JsonObject;
  const inSettings = (settings: JsonObject) => renameSettings(base, settings, renamer, rename);
  let renamed = renamer(input as JsonObject);
  const ofVariants = (input.variants ?? []).map((_, index): Path => ['variants', index, 'set']);
  for (const path of [...ofVariants, ['lesson', 'twin', 'set']]) {
    const settings = valueAt(input, path);
    if (isJsonObject(settings)) renamed = withValueAt(renamed, path, inSettings(settings));
  }
  const locked = input.lesson?.locked?.flatMap((dotted) => Object.keys(inSettings({ [dotted]: null })));
  return (locked ? withValueAt(renamed, ['lesson', 'locked'], locked) : renamed) as ScenarioInput;
}

/** Renames the tool or sub-agent at a path, and all that names it. */
export function renameTool(input: ScenarioInput, outline: Outline, path: Path, rename: Rename): ScenarioInput {
  const namesakes = [...(input.tools ?? []), ...(input.agents ?? [])].filter((each) => itemName(each) === rename.from);
  // If two tools share the name, references stay with the one that keeps it.
  if (namesakes.length > 1 || rename.from === '') return withValueAt(input, [...path, 'name'], rename.to);
  return renameThroughout(input, (scenario) => toolRenamed(scenario, outline, rename), rename);
}

/** Renames an argument of a tool, and all that names it. */
export function renameArgument(input: ScenarioInput, outline: Outline, tool: string, rename: Rename): ScenarioInput {
  return renameThroughout(input, (scenario) => argumentRenamed(scenario, outline, tool, rename), rename);
}
