import { exactNumber } from '../../../core/big-integers';
import { asText, type Json } from '../../../core/json';
import { compilePattern } from '../../../core/json-schema/linear-pattern';
import { type Field, isNumeric } from '../../../text/fields';
import { wordsOf } from '../../../text/words';
import { conformNumber, conformText } from '../arguments/conform';
import type { Value } from './values';
import { CODES, FIELD, MEASURES, SECONDS_IN } from './words';

/** All that a schema says of an argument in words. */
export const describe = ({ name, schema }: Field): string =>
  `${name} ${schema.format ?? ''} ${schema.description ?? ''}`.slice(0, 300);

export function wantsEmail(field: Field): boolean {
  if (field.role === 'prose' || field.role === 'title' || /\bor\b/.test(describe(field))) return false;
  return FIELD.email.test(describe(field));
}

/** "2 hours" is 120 to an argument in minutes, and "$5" is 500 to one in cents. */
function convertNumber(field: Field, { value, after }: Value): Json | undefined {
  const words = wordsOf(describe(field));
  const [said, unit] = [SECONDS_IN.get(after?.word ?? ''), words.map((word) => SECONDS_IN.get(word)).find(Boolean)];
  const measure = MEASURES.get(after?.word ?? '');
  const measures = words.flatMap((word) => MEASURES.get(word) ?? []);
  const isShare =
    measure === 'percent' &&
    (field.role === 'amount' || FIELD.money.test(field.name) || FIELD.quantity.test(field.name));
  if (measure && !measures.includes(measure) && (measures.length > 0 || isShare)) return undefined;
  const inCents = words.includes('cents') && after?.word !== 'cents';
  const scale = said && unit ? Number(said) / Number(unit) : inCents ? 100 : 1;
  const number = scale === 1 ? exactNumber(asText(value)) : Number((Number(value) * scale).toPrecision(15));
  return conformNumber(field, number, 0) === number ? number : undefined;
}

/** The value as the argument takes it, or undefined if the schema or its description would not have it. */
export function convert(field: Field, value: Value): Json | undefined {
  if (value.kind === 'choice') return value.value;
  if (isNumeric(field)) return convertNumber(field, value);
  const described = describe(field);
  const code = FIELD.code.test(described) && value.tokens.length === 1 && CODES.get(value.tokens[0]?.word ?? '');
  const text = code || asText(value.value);
  const { pattern, format, minLength = 0, maxLength = Number.POSITIVE_INFINITY } = field.schema;
  if (format === 'time' && value.kind === 'time') return conformText(field, text, 0);
  const misfits = [
    value.kind === 'day' && FIELD.calendarDate.test(described) && !FIELD.anyDay.test(described),
    FIELD.capitals.test(described) && !/^[A-Z.]+$/.test(text) && !/\bor\b/.test(described),
    field.role === 'id' && FIELD.example.test(described) && /\d/.test(described) && !/\d/.test(text),
    field.role === 'id' && !FIELD.phone.test(field.name) && /\s/.test(text),
    text.length < Number(minLength) || text.length > Number(maxLength),
    !!format && format !== 'date-time' && conformText(field, text, 0) !== text,
    typeof pattern === 'string' && !compilePattern(pattern)(text),
  ];
  return misfits.includes(true) ? undefined : text;
}
