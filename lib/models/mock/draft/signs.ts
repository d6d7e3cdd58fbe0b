// What shows that a value is meant for an argument: a name beside it, its sort, and the preposition before it.
import { type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import type { Clause } from './clauses';
import { takesDate, takesMoney, takesTime, unitOf } from './convert';
import type { Token } from './tokens';
import { describe, isEditor, isId, isText, onlyLooks, thingOf } from './tools';
import { isWords, type Value } from './values';
import { CODES, FIELD, isAmong, MEASURES, TASK, UNITS, verbsLike } from './words';

/** A word that is the argument's own name. One that may stand for it counts one less. */
export const NAMED = 4;

export function byName(field: Field, value: Value, { tokens }: Clause, tool: Profile): number {
  const { kind, label, next, preposition } = value;
  const names = new Set([...field.terms, ...(isText(field) || !field.required ? [] : thingOf(field, tool))]);
  function closeness(token?: Token): number {
    if (token?.kind !== 'word') return 0;
    if (names.has(token.term)) return NAMED + Number(field.terms.has(token.term)) / (4 * field.terms.size || 1);
    return isAmong(token.term, names) ? NAMED - 1 : Number(field.hints.has(token.term));
  }
  if (value.isCalled && FIELD.name.test(field.name)) return NAMED + 1;
  // In "which tables exist", "tables" names no table.
  const isPlural = /^(?:word|known)$/.test(kind) && /[^su]s$/.test(label?.word ?? '') && !field.name.endsWith('s');
  const before = isPlural || field.role === 'replace' ? 0 : closeness(label);
  // The name that follows is the surer one for a number ("5 replicas"), and the less sure for a word.
  const after = closeness(next) * (kind !== 'number' ? 0.85 : isId(field) ? 0 : 1.15);
  // "Change the title of issue 5 to…"
  const isSpokenOf = tokens.some(({ term }) => verbsLike(term).some((each) => isAmong(each, field.terms)));
  const isNewValue = isSpokenOf && isEditor(tool) && !isId(field) && TASK.to.has(preposition);
  return Math.max(before, after, 2 * Number(isNewValue));
}

const isCount = (field: Field) => isNumeric(field) && !isId(field);

function byNumber(field: Field, { items: [text = ''], unit, label, next }: Value): number {
  if (UNITS.has(unit)) return 3 * Number(!!unitOf(field) || FIELD.duration.test(field.name));
  if (TASK.money.has(unit) || CODES.has(unit)) return 3 * Number(takesMoney(field));
  if (TASK.counting.has(label?.word ?? '')) return 2 * Number(FIELD.limit.test(field.name));
  if (TASK.percent.has(unit)) return 2 * Number(FIELD.percent.test(describe(field)));
  if (/^\d{4,}$/.test(text) && !takesMoney(field)) return Number(isId(field) || FIELD.phone.test(field.name));
  return Number(isCount(field) && (field.required || next?.kind === 'word'));
}

/** "TKT-5" looks like the id of a ticket. */
export function abbreviates(id: string, thing: string): boolean {
  const prefix = /^[a-z]{1,8}(?=[-_]|\d)/i.exec(id)?.[0].toLowerCase();
  return !!prefix && new RegExp(`^${[...prefix].join('.*?')}`).test(thing.slice(0, 20));
}

function byCode(field: Field, text: string): number {
  if (text.startsWith('#')) return 2 * Number(FIELD.channel.test(field.name));
  if (/^v?\d+\.\d/.test(text) && FIELD.version.test(field.name)) return 3;
  if (/^[\d+(][\d ()-]{7,}$/.test(text) && FIELD.phone.test(describe(field))) return 3;
  const isAlike =
    [...field.terms].some((term) => abbreviates(text, term)) ||
    describe(field).includes(` ${/^\D+[-_]/.exec(text)?.[0]}`);
  return 1.5 * Number(isId(field)) + Number(isAlike);
}

export function bySort(field: Field, value: Value): number {
  const [text = ''] = value.items;
  if (value.fits) return 3;
  switch (value.kind) {
    case 'id':
      return byCode(field, text);
    case 'number':
      return byNumber(field, value);
    case 'date':
    case 'day':
      return takesDate(field) ? 2 : 1;
    case 'time':
      return takesTime(field) ? 2.5 : 0;
    case 'email':
      return field.role === 'email' || FIELD.recipient.test(field.name) ? 3 : Number(FIELD.person.test(field.name));
    case 'address':
      return 2 * Number(FIELD.place.test(field.name));
    case 'quote':
      if (field.role === (/[.!?]$/.test(text) ? 'prose' : 'title')) return 1.25;
      return Number(isText(field) || field.role === 'find');
    case 'message':
    case 'reason':
      return field.role === 'prose' ? 2 : Number(value.kind === 'message');
    default: {
      const isCode = CODES.has(text.toLowerCase()) && FIELD.code.test(describe(field));
      const isUnit = MEASURES.has(text.toLowerCase()) && field.terms.has('unit');
      return 3 * Number(field.role === value.kind || isCode || isUnit) || Number(value.kind === 'path' && isId(field));
    }
  }
}

/** Below zero, the preposition rules the argument out. */
export function byPreposition(field: Field, value: Value, tool: Profile): number {
  const { kind, preposition, label, next } = value;
  const way = FIELD.starts.test(field.name) ? 'from' : FIELD.ends.test(field.name) ? 'to' : field.way;
  const [isFrom, isTo] = [TASK.from.has(preposition), TASK.to.has(preposition)];
  if (kind === 'choice' && !way) return isEditor(tool) ? Number(isTo) - Number(isFrom) : 0;
  if (field.role === 'replace') return 3 * Number(isTo || preposition === 'with');
  if (way && (isFrom || isTo)) return isFrom === (way === 'from') ? 2 : -9;
  // What is moved is not where it goes.
  if (way === 'to' && kind === 'path' && !TASK.prepositions.has(preposition)) return -9;
  // "250 euros in yen"
  if (way && (label?.kind === 'number' || preposition === 'in'))
    return Number((way === 'to') === (preposition === 'in'));
  if (isText(field)) return Number(TASK.topic.has(preposition) && field.role !== 'prose');
  if (FIELD.upTo.test(field.name)) return Number(TASK.under.has(preposition));
  if (isNumeric(field)) return Number(isTo || (preposition === 'for' && FIELD.party.test(field.name)));
  if (!isWords(value) && kind !== 'id' && kind !== 'email') return 0;
  if (
    FIELD.value.test(field.name) ? isTo : FIELD.object.test(field.name) && !label && !TASK.prepositions.has(preposition)
  )
    return 1;
  if (FIELD.place.test(field.name) && (TASK.at.has(preposition) || isTo || isFrom)) return 1;
  if (
    FIELD.person.test(field.name) &&
    (kind !== 'id' || field.name !== 'name') &&
    ((TASK.with.has(preposition) && !TASK.participle.test(value.items.join())) || isTo)
  )
    return 1;
  // Any argument of a look-up may narrow it: "in Berlin", "vegan recipes".
  const narrows = kind !== 'word' || TASK.prepositions.has(preposition) || tool.nouns.has(next?.term ?? '');
  return Number(onlyLooks(tool) && !isId(field) && field.role !== 'page' && narrows) / 2;
}
