import * as z from 'zod';
import { clip } from '../core/format';
import { isJsonObject, type Json, type JsonObject } from '../core/json';
import { nearest } from '../core/nearest';
import { type Path, valueAt } from '../core/paths';
import type { Tool } from '../core/tool';
import type { SettingProblem } from './guard';

/** Schemas may refer to themselves, so their names never end. */
const MOST_VISITS = 5000;

/** An option that names a tool, for which the page offers the scenario's tools. */
export const toolName = (title: string, description: string) =>
  z.string().min(1).meta({ title, description, names: 'tool' });

export function nothingToEnforce(path: Path, reason: string): SettingProblem[] {
  return [{ path, message: `has nothing to enforce. ${reason}, or switch this guard off` }];
}

function unknown(path: Path, what: string, name: string, known: string[]): SettingProblem[] {
  const meant = nearest(name, known);
  return [{ path, message: `${what} named "${clip(name, 128)}"${meant ? `. Did you mean "${meant}"?` : ''}` }];
}

export function unknownTool(path: Path, name: string, tools: readonly Tool[]): SettingProblem[] {
  const names = tools.map((tool) => tool.name);
  return names.includes(name) ? [] : unknown(path, 'there is no tool', name, names);
}

/** Every argument that a schema declares, as dotted names. `open` holds the objects that declare none, and so take any. */
export function argumentsOf(parameters: JsonObject): { names: string[]; open: string[] } {
  const names = new Set<string>();
  const open = new Set<string>();
  const queue: [unknown, string][] = [[parameters, '']];
  for (const [schema, prefix] of queue) {
    if (!isJsonObject(schema) || queue.length > MOST_VISITS) continue;
    const { properties, $ref, items, prefixItems, anyOf, oneOf, allOf, additionalProperties, type = 'object' } = schema;
    const referred = typeof $ref === 'string' ? valueAt(parameters, $ref.split('/').slice(1)) : undefined;
    const parts = [referred as Json, items, prefixItems, anyOf, oneOf, allOf].flat().filter(Boolean);
    for (const part of parts) queue.push([part, prefix]);
    for (const [name, child] of Object.entries(isJsonObject(properties) ? properties : {})) {
      names.add(prefix + name);
      queue.push([child, `${prefix}${name}.`]);
    }
    const isBare = !properties && parts.length === 0 && type === 'object';
    if (isBare || additionalProperties || schema.patternProperties) open.add(prefix);
  }
  return { names: [...names], open: [...open] };
}

/** A problem unless one of these tools takes the argument. With no tools, the problem is already told. */
export function unknownArgument(path: Path, name: string, tools: readonly Tool[]): SettingProblem[] {
  const declared = tools.map(({ parameters }) => argumentsOf(parameters));
  const isTaken = declared.some(({ names, open }) => names.includes(name) || open.some((at) => name.startsWith(at)));
  if (isTaken || tools.length === 0) return [];
  const what = tools.length === 1 ? `${tools[0]?.name} has no argument` : 'no tool has an argument';
  return unknown(
    path,
    what,
    name,
    declared.flatMap(({ names }) => names),
  );
}
