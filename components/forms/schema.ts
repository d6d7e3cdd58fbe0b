import { sentence } from '@/lib/core/format';
import type { Json } from '@/lib/core/json';
import type { Path } from '@/lib/core/paths';
import { engine, engineWorker } from '@/lib/page/store/engine';
import { useAsync } from '../ui/use-async';

/** As much of JSON Schema as the scenario's own schema uses. */
export interface Schema {
  type?: string;
  /** Set only where any JSON value is allowed. */
  $ref?: string;
  title?: string;
  description?: string;
  default?: Json;
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  /** What kind of name this text, these items or these keys hold, so that the form can offer the scenario's own. */
  names?: 'tool' | 'argument' | 'permission';
}

/** Picks the branch of a union to draw: one that also covers the others, or else the one that fits `value`. */
export function formOf(schema: Schema, value?: unknown): Schema {
  const { anyOf, ...shared } = schema;
  if (!anyOf) return schema;
  const ofType = (type: string) => anyOf.find((form) => form.type === type);
  // The form for a map of names also takes one value for them all.
  const isSimple = !schema.names && (typeof value === 'string' || typeof value === 'number');
  const form = ofType('array') ?? (isSimple ? anyOf.find(({ type }) => type !== 'object') : ofType('object'));
  return { ...(form ?? anyOf[0]), ...shared };
}

export function childOf(schema: Schema, key: string | number): Schema {
  const { items, properties, additionalProperties } = formOf(schema);
  if (typeof key === 'number') return items ?? {};
  if (properties) return (Object.hasOwn(properties, key) && properties[key]) || {};
  return typeof additionalProperties === 'object' ? additionalProperties : {};
}

export const schemaAt = (root: Schema, path: Path): Schema => path.reduce(childOf, root);

export function titleOf(schema: Schema, key: string | number): string {
  const words = String(key)
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll('-', ' ');
  return schema.title ?? sentence(words).replace(/ usd$/, ' in dollars');
}

/** What a field holds when it has just been added. */
export function blankOf(schema: Schema): Json {
  const form = formOf(schema);
  if (form.enum) return form.enum[0] ?? '';
  if (form.type === 'boolean') return true;
  if (form.type === 'array' && (form.names || form.items?.names)) return [];
  if (form.type === 'array') return [blankOf(form.items ?? {})];
  if (form.type === 'number' || form.type === 'integer') return form.default ?? 1;
  if (form.type !== 'object') return '';
  return Object.fromEntries((form.required ?? []).map((key) => [key, blankOf(childOf(form, key))]));
}

let scenarioSchema: Promise<Schema> | undefined;

engineWorker.onRestart(() => {
  scenarioSchema = undefined;
});

export function useScenarioSchema(): Schema | undefined {
  return useAsync(() => {
    scenarioSchema ??= engine().scenarioJsonSchema() as Promise<Schema>;
    return scenarioSchema;
  }, []).value;
}
