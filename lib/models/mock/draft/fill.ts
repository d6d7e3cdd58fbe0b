import { asText, type Json } from '../../../core/json';
import { choicesOf, type Field } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { type Clause, textOf } from './clauses';
import { convert, describe } from './convert';
import { NAMED, scoreValue } from './fit';
import { leavesOf, requiredOf, type Scene } from './scene';
import { isValue, type Token } from './tokens';
import { choicesIn, isIn, type Value, valuesIn } from './values';
import { FIELD, isFiller, OPPOSITES, SECONDS_IN, TASK, termOf } from './words';

/** What one clause gives one tool. */
export interface Filling {
  /** More than one value means a list: "A-1, A-2 and A-3". */
  values: Map<Field, Json[]>;
  /** How sure each is. */
  scores: Map<Field, number>;
  used: Set<Token>;
  /** Two values suit one argument equally well, or one value two. */
  isAmbiguous: boolean;
}

interface Pair {
  field: Field;
  value: Value;
  score: number;
}

const overlaps = (one: Value, other: Value) => one.from < other.to && other.from < one.to;
const contains = (outer: Value, inner: Value) =>
  outer.from <= inner.from && inner.to <= outer.to && inner.tokens.length < outer.tokens.length;

/** Every value with every argument that it fits, the surest first. */
function pairsFor(scene: Scene, clause: Clause, tool: Profile): Pair[] {
  const values = valuesIn(scene, clause, tool);
  const required = requiredOf(tool.input);
  const pairs = leavesOf(tool.input).flatMap((field) =>
    (choicesOf(field) ? choicesIn(clause, field) : values).flatMap((value) => {
      const score = scoreValue(scene, clause, tool, field, value);
      if (required.includes(field)) return score >= 1 ? { field, value, score: score + 0.75 } : [];
      return score >= (value.kind === 'word' || value.kind === 'phrase' ? 2.5 : 1.5) ? { field, value, score } : [];
    }),
  );
  return pairs
    .flatMap((pair) => {
      const { field, value } = pair;
      const inside = pairs.filter((other) => contains(value, other.value));
      // A value stops short of anything that is plainly another argument's.
      const isOthers = (other: Pair) =>
        other.field !== field &&
        other.value.kind !== 'phrase' &&
        other.score >= NAMED &&
        (value.kind === 'phrase' || other.value.kind !== 'name');
      const isPlain = /^(?:word|name|phrase)$/.test(value.kind);
      const endsInLabel = isIn(new Set([...field.terms, ...tool.nouns]), value.tokens.at(-1));
      const isList = field.role === 'other' && value.tokens.some(({ word }) => word !== ',' && TASK.listing.has(word));
      // A word that another argument lists is that argument's.
      const isListed =
        isPlain &&
        pairs.some(
          (other) =>
            other.field !== field &&
            other.value.kind === 'choice' &&
            other.value.from === value.from &&
            other.value.to === value.to,
        );
      if (
        isListed ||
        inside.some(isOthers) ||
        (value.kind === 'phrase' && (isList || (endsInLabel && field.role === 'other')))
      )
        return [];
      // It is as sure as any shorter one that it opens with: "12 Mill Lane, Leeds".
      const openings = inside.filter((other) => other.field === field && other.value.from === value.from);
      return { ...pair, score: Math.max(pair.score, ...openings.map(({ score }) => score)) };
    })
    .sort((a, b) => b.score - a.score || a.value.from - b.value.from || b.value.to - a.value.to);
}

/** The values that stand in one list with this one. */
function listAround({ tokens }: Clause, chosen: Value, others: Value[]): Value[] {
  const isRepeatedLabel = (word: string) => TASK.articles.has(word) || word === '#' || word === chosen.before[0]?.word;
  const gapBetween = (one: Value, other: Value) =>
    tokens.slice(one.to, other.from).filter(({ word }) => TASK.listing.has(word) || !isRepeatedLabel(word));
  const areNeighbours = (one: Value, other: Value) => {
    const gap = gapBetween(one, other);
    return gap.length > 0 && gap.every(({ word }) => TASK.listing.has(word));
  };
  const list = [chosen];
  const alike = others.filter(({ kind }) => kind === chosen.kind && kind !== 'phrase').sort((a, b) => a.from - b.from);
  for (const other of alike) if (areNeighbours(list.at(-1) ?? chosen, other)) list.push(other);
  const isLastOfList = TASK.listing.has(chosen.before.find(({ word }) => !TASK.articles.has(word))?.word ?? '');
  for (const other of isLastOfList ? alike.reverse() : [])
    if (areNeighbours(other, list[0] ?? chosen)) list.unshift(other);
  // "Paris, France" is one place.
  const [first = chosen, second = chosen] = list;
  const isOnePlace =
    list.length === 2 && chosen.kind === 'name' && gapBetween(first, second).every(({ word }) => word === ',');
  return isOnePlace ? [chosen] : list;
}

/** The values that a pair takes, among the pairs that are still open, and whether another choice was as good. */
function settle(clause: Clause, { field, value, score }: Pair, open: Pair[]): { list: Value[]; isTie: boolean } {
  const hasBetter = (other: Pair, key: 'field' | 'value') =>
    open.some((each) => each[key] === other[key] && each.score > other.score);
  const sameField = open.filter(
    (other) => other.field === field && !overlaps(other.value, value) && !hasBetter(other, 'value'),
  );
  const sameValue = open.filter((other) => other.field !== field && overlaps(other.value, value));
  const list = listAround(
    clause,
    value,
    sameField.map((other) => other.value),
  );
  // Dates, and texts in quotation marks, come in the order of their arguments.
  const goesOn = open.some(
    (other) =>
      other.field !== field &&
      other.value.kind === value.kind &&
      other.value.from > value.from &&
      other.score >= 3 &&
      other.field.required,
  );
  if (goesOn && /^(?:date|time|day|text)$/.test(value.kind)) return { list: [value], isTie: false };
  const rivals = [
    ...sameField.filter((other) => !list.includes(other.value) && other.value.value !== value.value),
    ...sameValue,
  ];
  const isSameMoment = (other: Pair) =>
    other.field === field && (other.value.kind === 'time') !== (value.kind === 'time');
  return { list, isTie: rivals.some((other) => other.score === score && !isSameMoment(other)) };
}

function flagFor({ tokens }: Clause, field: Field, isRequired: boolean): [boolean, Token[]] | undefined {
  const naming = tokens.filter((token) => isIn(field.terms, token));
  const isMain = isRequired || FIELD.switch.test(field.name);
  const opposites = tokens.filter(({ word }) =>
    [...field.terms].some((term) => OPPOSITES.get(word) === term || termOf(word) === `un${term}`),
  );
  if (naming.length + opposites.length === 0 && !isMain) return undefined;
  const at = tokens.findIndex((token) => naming.includes(token));
  const near = isMain ? tokens : tokens.slice(Math.max(0, at - 3), at + 3);
  const isOff = ({ word }: Token) => TASK.negation.has(word) || (isMain && TASK.off.has(word));
  const off = [...near.filter(isOff), ...opposites];
  const on = near.filter(({ word }) => TASK.on.has(word));
  if (off.length > 0) return [false, [...naming, ...off]];
  return naming.length + on.length > 0 || field.name.startsWith('confirm') ? [true, [...naming, ...on]] : undefined;
}

/** What is left of a clause, as words to search for. */
function queryIn(
  scene: Scene,
  { tokens, verb }: Clause,
  tool: Profile,
  used: Set<Token>,
): [string, Token[]] | undefined {
  const isUnit = (token: Token) =>
    tokens.some(
      (before, n) =>
        before.kind === 'number' &&
        used.has(before) &&
        tokens[n + 1] === token &&
        (SECONDS_IN.has(token.word) || TASK.money.has(token.word)),
    );
  const isEmptyWord = (token: Token) =>
    isUnit(token) ||
    isFiller(token.word) ||
    tool.nameTerms.has(token.term) ||
    isIn(tool.nouns, token) ||
    [TASK.about, TASK.looking, TASK.linkers].some((words) => words.has(token.word));
  // In "headlines about cars", only what follows "about" is looked for.
  const start = tokens.findIndex(
    ({ word }, n) => TASK.topic.has(word) && tokens.slice(0, n).every((token) => !isValue(token) || used.has(token)),
  );
  const telling = tokens
    .slice(start + 1)
    .filter(
      (token) => !used.has(token) && token !== verb && token.kind !== 'mark' && (isValue(token) || !isEmptyWord(token)),
    );
  const pieces = telling.map((token, n) => (token.at === telling[n - 1]?.end ? '' : ' ') + textOf(scene, [token]));
  return telling.length > 0 ? [pieces.join('').trim(), [...tokens.slice(0, start + 1), ...telling]] : undefined;
}

/** A date and a time of day are one value to an argument that takes both. */
function joinMoments({ tokens }: Clause, { values, used }: Filling): void {
  for (const [{ name, schema }, given] of values) {
    const own = asText(given[0] ?? '');
    const isTime = /^\d\d:\d\d$/.test(own);
    const isDay = tokens.some(({ kind, value }) => /^(?:date|day)$/.test(kind) && value === own);
    if (schema.format === 'date' || schema.format === 'time' || !(isTime || isDay)) continue;
    const [other, second] = tokens.filter(({ kind }) =>
      isTime
        ? kind === 'date' || (kind === 'day' && !schema.format && !/HH/.test(asText(schema.description ?? '')))
        : kind === 'time',
    );
    const isTaken = [...values.values()].some(([value]) => value === other?.value);
    if (!other || second || isTaken || (name === 'date' && !schema.format)) continue;
    const [date, time] = isTime ? [other.value, own] : [own, other.value];
    given[0] = /^\d{4}-/.test(date) ? `${date}T${time}:00${schema.format ? 'Z' : ''}` : `${date} ${time}`;
    used.add(other);
  }
}

/** "Reduce it by 3" is -3 to an argument that takes a change either way. */
function withSign({ verb }: Clause, field: Field, value: Json): Json {
  const lessens = TASK.lessening.has(verb?.word ?? '') && FIELD.signed.test(describe(field));
  return lessens && typeof value === 'number' ? -Math.abs(value) : value;
}

/** Gives each argument the value that suits it best, the surest first. */
export function fill(scene: Scene, clause: Clause, tool: Profile): Filling {
  const filling: Filling = { values: new Map(), scores: new Map(), used: new Set(), isAmbiguous: false };
  const { values, scores, used } = filling;
  function take(field: Field, given: Json[], tokens: Token[], score: number): void {
    values.set(field, given);
    scores.set(field, score);
    for (const token of tokens) used.add(token);
  }
  const leaves = leavesOf(tool.input);
  // "acme/widgets" is an owner and a repository.
  const [owner, repo] = [/^(?:owner|org)/, /^repo/].map((name) => leaves.find((field) => name.test(field.name)));
  const slug = clause.tokens.find(({ value }) => /^[\w-]+\/[\w-]+$/.test(value));
  if (owner && repo && slug)
    for (const [n, field] of [owner, repo].entries()) take(field, slug.value.split('/').slice(n, n + 1), [slug], NAMED);

  const isOpen = ({ field, value }: Pair) => !values.has(field) && value.tokens.every((token) => !used.has(token));
  let [pair, ...open] = pairsFor(scene, clause, tool).filter(isOpen);
  while (pair) {
    const { field, score } = pair;
    const { list, isTie } = settle(clause, pair, open);
    filling.isAmbiguous ||= isTie;
    take(
      field,
      list.map((value) => withSign(clause, field, convert(field, value) ?? null)),
      list.flatMap(({ tokens }) => tokens),
      score,
    );
    [pair, ...open] = open.filter(isOpen);
  }
  joinMoments(clause, filling);

  for (const field of leaves.filter((each) => !values.has(each))) {
    const flag = field.type === 'boolean' && flagFor(clause, field, requiredOf(tool.input).includes(field));
    if (flag) take(field, [flag[0]], flag[1], 2);
    const query = field.role === 'query' && field.type === 'string' && queryIn(scene, clause, tool, used);
    if (query) take(field, [query[0]], query[1], 0);
  }
  return filling;
}
