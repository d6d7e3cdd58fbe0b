import { asText, type Json, type JsonObject } from '../../../core/json';
import { overlap, termsOf } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import { skeletonOf } from '../../../text/words';
import { isAmong } from '../draft/words';
import type { Attempt } from '../memory/attempt';
import { readable } from '../memory/findings';
import { itemsOf, structureOf } from '../reading/paging';
import { identifiersIn, type Shape } from '../reading/shapes';
import { READING_LIMIT } from '../reading/task';
import { mapTexts, REFERENCE } from './notation';

const MOST_CALLS = 100;

/** What a key stands for in a result that is only text. */
const SHAPES: [RegExp, Shape][] = [
  [/path|file/i, 'path'],
  [/mail/i, 'email'],
  [/url/i, 'url'],
  [/id$|number$/i, 'id'],
];

/** Other names under which a result may give a value. */
const OTHER_NAMES = new Map([
  ['amount', ['total', 'price']],
  ['email', ['from']],
  ['path', ['name', 'file']],
]);

/** The values under a key, at the shallowest depth that has it. */
function valuesUnder(level: Json[], isWanted: (key: string) => boolean): Json[] {
  const entries = level.flatMap((value) => (value && typeof value === 'object' ? Object.entries(value) : []));
  const found = entries.filter(([key, value]) => value !== null && isWanted(key));
  const values = (found.length > 0 ? found : entries).map(([, value]) => value);
  return found.length > 0 || entries.length === 0 ? values : valuesUnder(values, isWanted);
}

function lookUp(item: Json, key: string, tool: Profile | undefined): Json[] {
  if (typeof item !== 'object') {
    const text = asText(item).slice(0, READING_LIMIT);
    if (tool?.finds && !/\s/.test(text)) return [item];
    const wanted = SHAPES.find(([name]) => name.test(key))?.[1];
    return identifiersIn(text).flatMap(([shape, value]) => (shape === wanted ? value : []));
  }
  const [wanted, terms] = [skeletonOf(key), termsOf(key)];
  const isOwnThing = !!tool && [...terms].some((term) => isAmong(term, tool.nameTerms));
  // In an order, `order_id` may be written `id`. And `email` may be written `customer_email`.
  const tests = [
    (other: string) => skeletonOf(other) === wanted,
    (other: string) =>
      isOwnThing && (wanted.endsWith(skeletonOf(other)) || (other === 'id' && /number|code|ref/i.test(key))),
    (other: string) => terms.size > 0 && overlap(terms, termsOf(other)) === terms.size,
    (other: string) => !!OTHER_NAMES.get(key)?.includes(other),
  ];
  return tests.map((test) => valuesUnder([item], test)).find((found) => found.length > 0) ?? [];
}

/** The values at a path in a result, in those of its items that hold all the words of `where`. */
function valuesIn({ text, tool }: Attempt, path: string[], where = ''): Json[] {
  if (path.length === 0) return [readable(text)];
  const whole = structureOf(text);
  const lines = tool?.finds ? text.split(/\n|, /) : [text];
  const items = whole === undefined ? lines : where || tool?.finds ? itemsOf(whole) : undefined;
  const [terms, numbers] = [termsOf(where), where.match(/\d+/g) ?? []];
  const holdsWords = (item: Json) => {
    const said = asText(item).slice(0, READING_LIMIT);
    return (
      !where ||
      (overlap(terms, termsOf(said)) === terms.size && numbers.every((number) => said.match(/\d+/g)?.includes(number)))
    );
  };
  const follow = (start: Json[]) =>
    path.reduce((level, key) => level.flatMap((item) => lookUp(item, key, tool)), start.filter(holdsWords));
  const found = items ? follow(items) : [];
  return found.length > 0 || whole === undefined || (where && items && tool?.finds) ? found : follow([whole]);
}

/**
 * The arguments of one call, or of one for each value of an `each`. Or else the reference that has no sure value.
 * `results` are those of the steps so far.
 */
export function resolve(args: JsonObject, results: Attempt[][], reply: string | undefined): JsonObject[] | string {
  const found = new Map<string, Json[]>();
  for (const [written, which, step, dotted = '', where] of asText(args).matchAll(REFERENCE)) {
    const path = dotted.split('.').slice(1);
    const all =
      step === 'user'
        ? [reply ?? []].flat()
        : (results[Number(step) - 1] ?? []).flatMap((result) => valuesIn(result, path, where));
    const values =
      path.length === 0 ? all.slice(-1) : [...new Map(all.map((value) => [asText(value), value])).values()];
    const most = which === 'each' ? MOST_CALLS : which === 'first' ? values.length : 1;
    if (values.length === 0 || values.length > most) return written;
    found.set(written, which === 'each' ? values : values.slice(0, 1));
  }
  if (found.size === 0) return [args];
  return Array.from({ length: Math.max(...[...found.values()].map(({ length }) => length)) }, (_, n) => {
    const pick = (written: string) => found.get(written)?.[n] ?? found.get(written)?.[0];
    return mapTexts(
      args,
      (text) => pick(text) ?? text.replace(REFERENCE, (written) => asText(pick(written) ?? written)),
    );
  });
}
