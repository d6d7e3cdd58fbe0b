import { exactNumber } from '../../../core/big-integers';
import { asText, type Json } from '../../../core/json';
import { compilePattern } from '../../../core/json-schema/linear-pattern';
import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { wordsOf } from '../../../text/words';
import { conformNumber, conformText } from '../arguments/conform';
import type { Clause } from './clauses';
import { describe, isId, isText, leavesOf, wantsEmail } from './tools';
import type { Value } from './values';
import { CODES, FIELD, MEASURES, TASK, UNITS } from './words';

export const takesDate = (field: Field): boolean => field.role === 'date' || FIELD.date.test(describe(field));
export const takesTime = (field: Field): boolean => field.role === 'time' || FIELD.moment.test(describe(field));
export const takesMoney = (field: Field): boolean => field.role === 'amount' || FIELD.money.test(describe(field));
export const unitOf = (field: Field): string | undefined =>
  wordsOf(describe(field))
    .map((word) => UNITS.get(word))
    .find(Boolean);

/** It takes a date and a time in one. */
function takesMoment(field: Field, tool: Profile): boolean {
  const hasOwnDate = leavesOf(tool.input).some((other) => other !== field && /^(?:date|day)$/.test(other.name));
  return field.schema.format === 'date-time' || (!hasOwnDate && FIELD.dateTime.test(describe(field)));
}

/** "2 hours" is 120 to an argument in minutes, and "$5" is 500 to one in cents. */
function toNumber(field: Field, text: string, { unit, preposition }: Value, { verb }: Clause): Json | undefined {
  const described = describe(field);
  const [said, wanted] = [UNITS.get(unit), unitOf(field)];
  const isChange = FIELD.signed.test(described);
  const measures = wordsOf(described).flatMap((word) => MEASURES.get(word) ?? []);
  const misfits = [
    measures.length > 0 && MEASURES.has(unit) && !measures.includes(MEASURES.get(unit) ?? ''),
    !/^-?\d+(?:\.\d+)?$/.test(text),
    !!said && !wanted && !FIELD.duration.test(described),
    TASK.percent.has(unit) && takesMoney(field) && !FIELD.percent.test(described),
    MEASURES.has(unit) && !!wanted,
    // "By 5" is a change, and "to 5" is none.
    preposition === 'by' ? !isChange && !said && field.name.length > 1 : isChange && preposition === 'to',
  ];
  if (misfits.includes(true)) return undefined;
  const sign = isChange && TASK.lessening.has(verb?.word ?? '') && !text.startsWith('-') ? -1 : 1;
  const scale =
    sign * (said && wanted ? Number(said) / Number(wanted) : /cents/i.test(described) && unit !== 'cents' ? 100 : 1);
  const number = scale === 1 ? exactNumber(text) : Number((Number(text) * scale).toPrecision(15));
  return conformNumber(field, number, 0) === number ? number : undefined;
}

function toText(field: Field, text: string, { kind }: Value, clause: Clause, tool: Profile): Json | undefined {
  const described = describe(field);
  const { pattern, format } = field.schema;
  if (takesMoment(field, tool) && kind === 'time') {
    const [date, other] = clause.tokens.filter((token) => token.kind === 'date');
    if (date && !other) return `${date.value}T${text}:00${format ? 'Z' : ''}`;
    if (format || FIELD.calendarDate.test(described)) return undefined;
  }
  if (format === 'date-time' && kind === 'date') return text.includes('T') ? text : undefined;
  if (format === 'time' && kind === 'time') return conformText(field, text, 0);
  const spelled = (FIELD.code.test(described) && CODES.get(text.toLowerCase())) || text;
  const isWords = /^(?:word|name|known|quote|address|text)$/.test(kind);
  const misfits = [
    wantsEmail(field, tool) && !text.includes('@'),
    field.role === 'url' && !/\w\.\w/.test(text),
    FIELD.phone.test(field.name) && !/\d{3}/.test(text),
    /^(?:date|day)$/.test(kind)
      ? !takesDate(field) && !takesTime(field)
      : field.role === 'date' && kind !== 'time' && !(kind === 'name' && /^month/.test(field.name)),
    kind === 'time' ? !takesTime(field) : field.role === 'time' && (kind !== 'date' || !takesMoment(field, tool)),
    kind === 'day' && FIELD.calendarDate.test(described.slice(field.name.length)) && !FIELD.anyDay.test(described),
    /^(?:message|reason)$/.test(kind) && !isText(field),
    kind === 'text' && FIELD.program.test(described),
    kind === 'email' && isId(field) && !/mail/i.test(described),
    isWords && isId(field) && /\s/.test(text) && !(field.role === 'path' && kind === 'quote' && /\.\w+$|\//.test(text)),
    FIELD.coded.test(described) && /^[a-z ]{4,}$/i.test(spelled),
    FIELD.capitals.test(described) && !/^[A-Z.]+$/.test(spelled) && !/\bor\b/.test(described),
    typeof pattern === 'string' ? !compilePattern(pattern)(spelled) : conformText(field, spelled, 0) !== spelled,
  ];
  return misfits.includes(true) ? undefined : spelled;
}

/** The items of a value as the argument takes them, or undefined if its schema or description would not have them. */
export function convert(field: Field, value: Value, clause: Clause, tool: Profile): Json[] | undefined {
  const { fits, items, kind } = value;
  if (fits) return fits.has(field) ? [fits.get(field) ?? null].flat() : undefined;
  if (kind === 'vague' || field.type === 'boolean' || field.type === 'object') return undefined;
  // An amount of something is no id.
  if (kind === 'number' && isId(field) && [TASK.money, MEASURES, UNITS].some((units) => units.has(value.unit)))
    return undefined;
  const converted = items.map((text) => {
    if (choicesOf(field))
      return choicesOf(field)?.find((choice) => [text, CODES.get(text.toLowerCase())].includes(asText(choice)));
    return isNumeric(field) ? toNumber(field, text, value, clause) : toText(field, text, value, clause, tool);
  });
  return converted.every((item) => item !== undefined) ? converted : undefined;
}
