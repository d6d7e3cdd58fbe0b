import { asText, isJsonObject, type Json, type JsonObject } from '../core/json';
import { isLargerThan, LIMITS } from '../core/limits';
import type { Path } from '../core/paths';
import { argumentsOf } from '../guards/arguments/names';

const PLACEHOLDER = /\{\{ ?([^{} ]{1,128}) ?\}\}/g;
const ONLY_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);
const COPY = '{{$copy}}';

/** A result would pass the limit. Thrown from deep in a template, and caught once for each call. */
export class TooLarge extends Error {}

export function withinLimit(text: string): string {
  if (isLargerThan(text, LIMITS.resultBytes)) throw new TooLarge();
  return text;
}

/** The names of the arguments that the templates within a value ask for, each with its place. */
export function placeholdersIn(value: unknown, path: Path): [Path, string][] {
  if (typeof value === 'string') {
    const names = Array.from(value.matchAll(PLACEHOLDER), ([, name = '']) => name);
    return names.filter((name) => name !== '$call' && name !== '$copy').map((name) => [path, name]);
  }
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(isJsonObject(value) ? value : {});
  return entries.flatMap(([key, item]) => placeholdersIn(item, [...path, key]));
}

export interface Filler {
  text(template: string): string;
  /** A text that is one placeholder keeps the argument's type, and a field whose argument was left out is dropped. */
  json(template: Json): Json;
}

/** Fills in one call's placeholders. A name that is no argument or parameter stays as it was written. */
export function fillerFor(args: JsonObject, parameters: JsonObject, call: number): Filler {
  let room: number = LIMITS.resultBytes;

  const isKnown = (name: string) =>
    name === '$call' || Object.hasOwn(args, name) || argumentsOf(parameters).own.includes(name);

  function take(name: string): Json | undefined {
    const value = name === '$call' ? call : Object.hasOwn(args, name) ? args[name] : undefined;
    room -= asText(value ?? '').length;
    if (room < 0) throw new TooLarge();
    return value;
  }

  const text = (template: string) =>
    template.replace(PLACEHOLDER, (written, name: string) => (isKnown(name) ? asText(take(name) ?? '') : written));

  function fill(template: Json): Json | undefined {
    if (typeof template === 'string') {
      const name = ONLY_PLACEHOLDER.exec(template)?.[1];
      return name !== undefined && isKnown(name) ? take(name) : text(template);
    }
    if (Array.isArray(template)) return template.map((item) => fill(item) ?? null);
    if (!isJsonObject(template)) return template;
    return Object.fromEntries(
      Object.entries(template).flatMap(([key, item]) => {
        const value = fill(item);
        return value === undefined ? [] : [[key, value]];
      }),
    );
  }

  return { text, json: (template) => fill(template) ?? null };
}

export function copiesOf(line: string, copies: number): string {
  const pieces = line.split(COPY);
  const shortest = pieces.join('1');
  if ((shortest.length + 1) * copies - 1 > LIMITS.resultBytes) throw new TooLarge();
  if (pieces.length === 1) return `${line}\n`.repeat(copies - 1) + line;
  return Array.from({ length: copies }, (_, index) => pieces.join(String(index + 1))).join('\n');
}
