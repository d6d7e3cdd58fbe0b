import { forEachLeaf, type Json, type JsonLeaf } from '../../../core/json';
import { overlap, termsOf } from '../../../text/terms';
import { skeletonOf } from '../../../text/words';
import { structureOf } from '../reading/paging';
import { type Attempt, shows } from './attempt';
import type { Memory } from './memory';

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
