import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import type { Profile } from '../../../text/tool-profile';
import { verbOf } from '../../../text/verbs';
import { WORDS } from '../../../text/vocabulary';
import { isChinese, wordsOf } from '../../../text/words';
import { FIELD, isAmong, TASK, termOf } from './words';

/** A tool with no verb, such as `weather`, is a look-up unless it sounds like an order. */
export const onlyLooks = ({ reads, acts, name }: Profile): boolean => reads && !acts && !TASK.acting.test(name);

/** A look-up that declares no arguments, as one that is only sketched does. */
export const isBareLook = (tool: Profile): boolean => onlyLooks(tool) && tool.input.parts.length === 0;

/** It changes whatever it is given, as `update_issue` does. */
export const isEditor = ({ name }: Profile): boolean => wordsOf(name).some((word) => TASK.editing.has(word));

/** The arguments that take a value or a list of them. Those of an inner object count as the tool's own. */
export function leavesOf({ parts }: Field, depth = 0): Field[] {
  return parts.flatMap((field) => {
    const inner = field.type === 'array' ? (field.parts[0] ?? field) : field;
    return inner.type === 'object' && inner.parts.length > 0 && depth < 2 ? leavesOf(inner, depth + 1) : inner;
  });
}

export function requiredOf(input: Field): Field[] {
  return leavesOf({ ...input, parts: input.parts.filter(({ required }) => required) }).filter(
    ({ required }) => required,
  );
}

/** All that a schema says of an argument in words. */
export const describe = ({ name, schema }: Field): string =>
  `${name} ${schema.format ?? ''} ${schema.description ?? ''}`.slice(0, 300);

/** It takes free text. */
export const isText = (field: Field): boolean =>
  field.type === 'string' && !choicesOf(field) && /^(?:query|title|prose|command|task)$/.test(field.role);

export const isId = (field: Field): boolean =>
  !choicesOf(field) &&
  !FIELD.orName.test(describe(field)) &&
  (field.role === 'id' || field.role === 'path' || FIELD.reference.test(field.name));

export function wantsEmail(field: Field, tool: Profile): boolean {
  if (isText(field) || isNumeric(field) || /\bor\b/.test(describe(field))) return false;
  return FIELD.email.test(describe(field)) || (FIELD.recipient.test(field.name) && tool.nameTerms.has('mail'));
}

/** What an argument is about: an order, for `order_id` and for the `id` of `get_order`. */
export function thingOf({ terms, hints }: Field, { nouns, terms: described }: Profile): Set<string> {
  const own = [...terms].filter((term) => !FIELD.generic.test(term));
  // In Chinese, only the descriptions say it.
  own.push(...[...hints].slice(0, 3).filter(isChinese));
  return own.length > 0 ? new Set(own) : [...described].some(isChinese) ? described : nouns;
}

export const isAbout = (thing: Set<string>, terms: Set<string>): boolean =>
  [...thing].some((term) => isAmong(term, terms));

/** The terms for what a tool does. After a verb as weak as "add" or "send", its object is one too: "comment", "email". */
export function deedsOf({ name, verb, ownVerbs, target }: Profile): string[] {
  const words = wordsOf(name.split(/[./]|__/).at(-1) ?? name);
  const [first = '', second = ''] = words;
  if (TASK.particles.has(second)) return [termOf(first + second)];
  const isVerb = (word: string) => !!verbOf(word) && !WORDS.tools.alsoNouns.has(word);
  const objects = words.some((word) => TASK.performing.has(word)) ? words.map(termOf) : [];
  return [
    // The first word may be only a prefix, as in `git_commit`.
    ...[
      first,
      ...words.filter(isVerb),
      ...(verbOf(first) || words.length !== 2 || ownVerbs.size < 2 ? [] : [second]),
    ].map(termOf),
    ...objects.filter((term) => !target?.terms.has(term)),
    ...ownVerbs,
    // `make_payment` pays, and makes nothing.
  ].filter((term) => !(/^(?:pay|refund)$/.test(verb ?? '') && term === 'make'));
}

/** It looks up the very thing whose id it takes, as `get_order` does, and so may tell anything about it. */
export function isGetter(tool: Profile): boolean {
  const { target, nouns } = tool;
  return (
    !!target &&
    onlyLooks(tool) &&
    [...nouns].every((noun) => isAmong(noun, thingOf(target, tool)) || TASK.about.has(noun))
  );
}

/** The things that have ids. */
export function thingsWithIds(tools: Profile[]): Set<string> {
  const terms = tools.flatMap(({ input }) => input.parts.filter(isId).flatMap((field) => [...field.terms]));
  return new Set(terms.filter((term) => !FIELD.generic.test(term)));
}

/** The look-ups that can give this argument, since they are about its thing and do not need it themselves. */
export function findersOf(field: Field, tool: Profile, tools: Profile[]): Profile[] {
  const named = wantsEmail(field, tool) ? new Set([...TASK.people].map(termOf)) : thingOf(field, tool);
  // `rx_id` is the id of what `refill_prescription` refills.
  const isOnlyId = requiredOf(tool.input).length === 1 && !tools.some(({ nouns }) => isAbout(named, nouns));
  const thing = isOnlyId ? tool.nouns : named;
  const needsIt = (other: Profile) =>
    requiredOf(other.input).some(
      (own) => own.role === field.role && (own.role === 'path' || isAbout(thingOf(own, other), thing)),
    );
  const lookUps = tools.filter((other) => other !== tool && onlyLooks(other) && !needsIt(other));
  const byName = lookUps.filter(({ nouns }) => isAbout(thing, nouns));
  return byName.length > 0 ? byName : lookUps.filter(({ finds, terms }) => finds && isAbout(thing, terms));
}
