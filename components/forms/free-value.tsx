import type { ReactNode } from 'react';
import { plural } from '@/lib/core/format';
import { isJsonObject, isSameJson, type Json } from '@/lib/core/json';
import { TextButton } from '../ui/button';
import { Fold } from '../ui/fold';
import type { Schema } from './schema';

/** Past this, a field for each would slow typing down, so the value is shown as one text. */
const MOST_PARTS = 100;
/** In a list of more records than this, each starts folded. */
const MOST_OPEN = 8;

/** Where the schema allows any value, a record is drawn as its fields and a list as its items. */
export function shapedBy(schema: Schema, value: unknown): Schema {
  const { $ref } = schema;
  if (!$ref || typeof value !== 'object' || Object.keys(value ?? {}).length > MOST_PARTS) return schema;
  if (Array.isArray(value)) return { $ref, type: 'array', items: { $ref } };
  if (isJsonObject(value)) return { $ref, type: 'object', additionalProperties: { $ref, title: 'Field' } };
  return schema;
}

interface FoldedRecordProps {
  value: unknown;
  index: number;
  count: number;
  children: ReactNode;
}

/** Folds a record that is one of many. The last stays open, since it may just have been added. */
export function FoldedRecord({ value, index, count, children }: FoldedRecordProps) {
  if (count <= MOST_OPEN || !isJsonObject(value)) return children;
  return (
    <div className="min-w-0 grow">
      <Fold title={plural(Object.keys(value).length, 'field')} startsOpen={index === count - 1}>
        {children}
      </Fold>
    </div>
  );
}

/** A new record starts with the fields of the one before it. */
export function blankLike(neighbour: unknown): Json {
  return isJsonObject(neighbour) ? Object.fromEntries(Object.keys(neighbour).map((key) => [key, ''])) : '';
}

const SHAPES: [name: string, blank: Json][] = [
  ['a text', ''],
  ['a record', {}],
  ['a list', []],
];

interface ShapeButtonsProps {
  label: string;
  value: unknown;
  onChange(value: Json): void;
}

/** Only an empty value is offered another shape, so nothing is lost by taking one. */
export function ShapeButtons({ label, value = '', onChange }: ShapeButtonsProps) {
  const isEmpty = value === '' || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
  if (!isEmpty) return null;
  return (
    <div className="-mt-1.5 flex flex-wrap gap-x-3 text-xs">
      {SHAPES.filter(([, blank]) => !isSameJson(blank, value)).map(([name, blank]) => (
        <TextButton key={name} onClick={() => onChange(blank)}>
          Make it {name}
          <span className="sr-only">: {label}</span>
        </TextButton>
      ))}
    </div>
  );
}
