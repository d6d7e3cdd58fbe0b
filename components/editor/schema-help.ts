import type * as z from 'zod';
import { stringifyJson } from '@/lib/core/json';
import { formatList } from '../../lib/core/format';
import type { Path } from '../../lib/core/paths';
import { outline, type Word } from './outline';

export type Schema = z.core.JSONSchema.JSONSchema;

interface Span {
  start: number;
  end: number;
}

interface Suggestion extends Span {
  kind: 'key' | 'value';
  label: string;
  /** Replaces the span. Lines after the first are indented relative to the cursor's line. */
  insert: string;
  /** Markdown. */
  help?: string;
}

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

/** A schema and each form of its unions. */
const formsOf = (schema: Schema): Schema[] => [schema, ...(schema.anyOf ?? schema.oneOf ?? []).flatMap(formsOf)];

function childOf({ items, properties = {}, additionalProperties }: Schema, key: string | number): unknown {
  if (typeof key === 'number') return items;
  return Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
}

function formsAt(root: Schema, path: Path): Schema[] {
  return path.reduce((forms, key) => below(forms, key), formsOf(root));
}

function below(forms: Schema[], key: string | number): Schema[] {
  return forms
    .map((form) => childOf(form, key))
    .filter(isSchema)
    .flatMap(formsOf);
}

const keysOf = (forms: Schema[]) => [...new Set(forms.flatMap(({ properties }) => Object.keys(properties ?? {})))];

function valuesOf(forms: Schema[]): string[] {
  const values = forms.flatMap((form): unknown[] => {
    if (form.const !== undefined) return [form.const];
    return form.enum ?? (form.type === 'boolean' ? [true, false] : []);
  });
  return [...new Set(values.map(String))];
}

function helpFor(forms: Schema[]): string | undefined {
  const standard = stringifyJson(forms[0]?.default);
  const choices = forms.some((form) => form.enum) ? valuesOf(forms).map((value) => `\`${value}\``) : [];
  const parts = [
    forms.find(({ description }) => description)?.description,
    choices.length > 0 && `One of ${formatList(choices, 'or')}.`,
    standard && !/^(\{\}|\[\]|"")$/.test(standard) && `Default: \`${standard.replace(/^"|"$/g, '')}\`.`,
  ];
  return parts.filter(Boolean).join('\n\n') || undefined;
}

/** What follows a new key: a line of its own when only a map or a list of maps can come. */
function openingOf(forms: Schema[], indent: string): string {
  if (forms[0]?.type === 'array' && keysOf(below(forms, 0)).length > 0) return `:\n${indent}  - `;
  return forms[0]?.type === 'object' ? `:\n${indent}  ` : ': ';
}

const NAME_CHARACTER = /[\w.-]/;

function nameAround(text: string, offset: number): Span {
  let [start, end] = [offset, offset];
  while (NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  while (NAME_CHARACTER.test(text.charAt(end))) end++;
  return { start, end };
}

function keysBeside({ owner }: Word, text: string): string[] {
  const place = stringifyJson(owner);
  return outline(text).flatMap((word) => (word.role === 'key' && stringifyJson(word.owner) === place ? word.text : []));
}

/** The keys and values that may stand at the cursor. */
export function suggestionsAt(text: string, offset: number, schema: Schema): Suggestion[] {
  const span = nameAround(text, offset);
  const [before, after] = [text.slice(0, span.start), text.slice(span.end)];
  // A stand-in for the name that is being typed. In a comment or in the midst of a text it is no word of its own.
  const word = outline(`${before}x`).at(-1);
  if (word?.start !== span.start || word.text !== 'x') return [];

  const line = before.slice(before.lastIndexOf('\n') + 1);
  const here = formsAt(schema, word.owner);
  const startsItem = word.role === 'open' && here.some(({ type }) => type === 'array') && keysOf(here).length === 0;
  const [forms, dash] = startsItem ? [below(here, 0), '- '] : [here, ''];
  const hasColon = after.startsWith(':');

  const taken =
    word.role === 'open' && !startsItem ? keysBeside(word, `${before}x${hasColon ? '' : ': '}${after}`) : [];
  const indent = ' '.repeat(line.trimStart().length + dash.length);
  const keys = (word.role === 'open' ? keysOf(forms) : [])
    .filter((key) => !taken.includes(key))
    .map((key): Suggestion => {
      const value = below(forms, key);
      const opening = word.flow ? ': ' : openingOf(value, indent);
      return { ...span, kind: 'key', label: key, insert: dash + key + (hasColon ? '' : opening), help: helpFor(value) };
    });

  const wantsValue = word.role === 'value' || startsItem || line.trimEnd().endsWith('-');
  const values = (wantsValue && !hasColon ? valuesOf(forms) : []).map(
    (value): Suggestion => ({ ...span, kind: 'value', label: value, insert: dash + value }),
  );
  return [...keys, ...values];
}

/** What the schema says about the key under the pointer, as Markdown. */
export function helpAt(text: string, offset: number, schema: Schema): (Span & { help: string }) | undefined {
  const word = outline(text).find(({ start, end, role }) => role === 'key' && start <= offset && offset <= end);
  const help = word && helpFor(formsAt(schema, [...word.owner, word.text]));
  return help ? { start: word.start, end: word.end, help } : undefined;
}
