import { asText, forEachLeaf, isJsonObject, type Json, type JsonLeaf } from '../../../core/json';
import { skeletonOf } from '../../../core/words';
import type { Field } from '../../../text/fields';
import { overlap, termsOf } from '../../../text/terms';
import { type MentionKind, referencesIn } from '../reading/mentions';
import { itemsOf, structureOf } from '../reading/paging';
import { READING_LIMIT } from '../reading/task';
import { type Attempt, shows } from './attempt';
import type { Memory } from './memory';

const MOST_ITEMS = 100;

/** The latest calls that worked, newest first. */
export const findingsOf = ({ recent }: Memory): Attempt[] =>
  recent.filter((attempt) => shows(attempt, 'succeeded')).reverse();

export const lastChange = ({ recent }: Memory): Attempt | undefined =>
  recent.findLast((attempt) => shows(attempt, 'changed'));

/** A result as a person would quote it: the values of JSON, without its brackets. */
export function readable(text: string): string {
  const structure = structureOf(text);
  const parts: string[] = [];
  let previous = '';
  forEachLeaf(structure ?? text, (leaf, key) => {
    parts.push(key === previous ? String(leaf) : `${key}: ${leaf}`);
    previous = key;
  });
  return parts.join(', ') || text;
}

function leafIn(value: Json | undefined, isWanted: (key: string) => boolean): JsonLeaf | undefined {
  let found: JsonLeaf | undefined;
  forEachLeaf(value ?? null, (leaf, key) => {
    if (leaf !== null && isWanted(key)) found ??= leaf;
  });
  return found;
}

function factUnder(findings: Attempt[], isWanted: (key: string) => boolean): JsonLeaf | undefined {
  for (const { text } of findings) {
    const fact = leafIn(structureOf(text), isWanted);
    if (fact !== undefined) return fact;
  }
  return undefined;
}

/** A value that a result gave under one of these names. */
export function factNamed(findings: Attempt[], names: string[]): JsonLeaf | undefined {
  const wanted = names.map(skeletonOf);
  return factUnder(findings, (key) => wanted.includes(skeletonOf(key)));
}

/** A value that a result gave under a name with one of these terms: `price` will do for `new_price`. */
export function factLike(findings: Attempt[], terms: Set<string>): JsonLeaf | undefined {
  return factUnder(findings, (key) => overlap(termsOf(key), terms) > 0);
}

export function referenceIn(text: string, kind: MentionKind): string | undefined {
  return referencesIn(text.slice(0, READING_LIMIT)).find(([found]) => found === kind)?.[1];
}

function targetOf(item: Json, { name, role }: Field): JsonLeaf | undefined {
  const reference = () => referenceIn(asText(item), role === 'path' ? 'path' : 'id');
  if (!isJsonObject(item)) return /\s/.test(asText(item)) ? reference() : asText(item);
  return (
    leafIn(item, (key) => skeletonOf(key) === skeletonOf(name)) ??
    leafIn(item, (key) => (role === 'path' ? /path|file|name/i : /(?:^|_)id$|Id$|key|number/).test(key)) ??
    reference() ??
    leafIn(item, (key) => key === 'name')
  );
}

/** The ids or paths of the items that best fit these terms, in the latest list or search. `picky`: they must fit. */
export function listedTargets(findings: Attempt[], field: Field, terms: Set<string>, picky: boolean): JsonLeaf[] {
  const listing = findings.find(({ tool }) => tool?.finds || tool?.verb === 'list');
  if (!listing) return [];
  const items = itemsOf(structureOf(listing.text)) ?? listing.text.slice(0, READING_LIMIT).split(/\n|, /);
  const scored = items.slice(0, MOST_ITEMS).flatMap((item) => {
    const target = targetOf(item, field);
    return target ? [{ target, score: overlap(termsOf(asText(item).slice(0, 400)), terms) }] : [];
  });
  const top = Math.max(...scored.map(({ score }) => score));
  if (picky && top === 0 && listing.tool?.verb === 'list') return [];
  return scored.filter(({ score }) => score === top).map(({ target }) => target);
}
