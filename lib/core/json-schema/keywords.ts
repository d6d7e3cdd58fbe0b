import { isNumeric } from '../big-integers';
import { isJsonObject, type Json, parseJson } from '../json';
import { SCHEMA_LISTS, SCHEMA_MAPS } from './subschemas';

interface Keyword {
  /** What its value should be, in words. */
  wanted: string;
  /** The value as the standard writes it. Undefined when it is not clear what was meant. */
  read(value: Json): Json | undefined;
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** Generators often let their own language's names through. */
const TYPE_NAMES = new Map<string, string | string[]>([
  ...TYPES.map((type) => [type, type] as const),
  ...Object.entries({ str: 'string', int: 'integer', long: 'integer', float: 'number', double: 'number' }),
  ...Object.entries({ bool: 'boolean', list: 'array', tuple: 'array', dict: 'object', any: TYPES }),
]);

export function readType(value: Json): Json | undefined {
  const types = [value].flat().flatMap((name) => TYPE_NAMES.get(String(name).toLowerCase()));
  if (types.length === 0 || !types.every((type) => type !== undefined)) return undefined;
  return types.length === 1 && !Array.isArray(value) ? types[0] : [...new Set(types)];
}

/** The types that a value is of. */
export function typesOf(value: Json): string[] {
  if (isNumeric(value)) return Number.isInteger(Number(value)) ? ['integer', 'number'] : ['number'];
  return [value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value];
}

/** Protocol buffers write a 64-bit number as a string, and some servers a flag too. */
const unquoted = (value: Json) => (typeof value === 'string' ? (parseJson(value) ?? value) : value);

const holding = (wanted: string, holds: (value: Json) => boolean, mend = (value: Json) => value): Keyword => ({
  wanted,
  read: (value) => (holds(mend(value)) ? mend(value) : undefined),
});

const each = (keywords: string[], keyword: Keyword) => keywords.map((name) => [name, keyword] as const);
const isText = (value: Json) => typeof value === 'string';
const isFlag = (value: Json) => typeof value === 'boolean';
const isCount = (value: Json) => isNumeric(value) && value >= 0 && Number.isInteger(Number(value));
const isNames = (value: Json) => Array.isArray(value) && value.every(isText);
const isDependencies = (value: Json) =>
  isJsonObject(value) && Object.values(value).every((each) => isNames(each) || isJsonObject(each) || isFlag(each));
const asNames = (value: Json) => [...new Set([value].flat())];

export const KEYWORDS = new Map<string, Keyword>([
  ['type', { wanted: `one of ${TYPES.join(', ')}`, read: readType }],
  ['required', holding('a list of names', isNames, asNames)],
  ['multipleOf', holding('a number above 0', (value) => isNumeric(value) && value > 0, unquoted)],
  [
    'dependentRequired',
    holding('a map of lists of names', (value) => isJsonObject(value) && Object.values(value).every(isNames)),
  ],
  ['dependencies', holding('a map of schemas, or of lists of names', isDependencies)],
  ...each(['$schema', '$id', 'id', '$ref', 'title', 'description', 'format', 'pattern'], holding('a text', isText)),
  ...each(['uniqueItems', 'nullable'], holding('true or false', isFlag, unquoted)),
  ...each(['enum', ...SCHEMA_LISTS], holding('a list', Array.isArray)),
  ...each(SCHEMA_MAPS, holding('a map of names to schemas', isJsonObject)),
  ...each(['minimum', 'maximum'], holding('a number', isNumeric, unquoted)),
  ...each(
    ['exclusiveMinimum', 'exclusiveMaximum'],
    holding('a number', (value) => isNumeric(value) || isFlag(value), unquoted),
  ),
  ...each(
    ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties', 'minContains', 'maxContains'],
    holding('a whole number, 0 or more', isCount, unquoted),
  ),
]);
