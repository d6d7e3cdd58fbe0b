import { termsOf } from '../text/terms';
import { WORDS } from '../text/vocabulary';
import { appending, type Remark } from './finding';
import { type Subject, withoutFiller } from './subject';

const ALIKE = 0.7;

/** Whether this share of all their terms is in both. Every pair of tools is tried, so it gives up as soon as it can. */
function share(least: number, one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  const needed = Math.max(1, (least * (one.size + other.size)) / (1 + least));
  let possible = one.size;
  for (const term of one) if (!other.has(term) && --possible < needed) return false;
  return possible >= needed;
}

function soundAlike({ profile: one }: Subject, { profile: other }: Subject): boolean {
  if (one.verb !== other.verb) return false;
  // Two ways to read one thing are alike. Two ways to change it, such as enable and disable, need not be.
  const isReader = one.reads && one.nouns.size < one.nameTerms.size;
  if (isReader && share(1, withoutFiller(one.nouns), withoutFiller(other.nouns))) return true;
  return one.described && other.described && share(ALIKE, one.terms, other.terms);
}

/** A name that is a plain word counts only where it is used as a name. */
function pointsTo({ description }: Subject, { name }: Subject): boolean {
  const lead = /^[a-z]+$/.test(name) ? `(?:${WORDS.descriptions.beforeToolName.source})` : '(?<![\\w-])';
  return (
    description.includes(name) && new RegExp(`${lead}${name.replaceAll('.', '\\.')}(?![\\w-])`, 'i').test(description)
  );
}

/** How much a description says that the other tool does not. What it looks things up by counts twice. */
function difference({ description, substance, profile }: Subject, other: Subject): number {
  const argumentTerms = termsOf(
    [WORDS.descriptions.lookedUpBy.exec(description)?.[0], ...profile.input.parts.map(({ name }) => name)].join(' '),
  );
  const own = [...substance].filter((term) => !other.substance.has(term) && !other.profile.terms.has(term));
  return own.length + own.filter((term) => argumentTerms.has(term)).length;
}

function setsItselfApart(tool: Subject, other: Subject): boolean {
  const drawsLine = WORDS.descriptions.only.test(tool.description) || tool.profile.notFor.length > 0;
  const least = drawsLine ? 1 : difference(other, tool) >= 2 ? 2 : 5;
  return pointsTo(tool, other) || difference(tool, other) >= least;
}

export function alike(tool: Subject, all: readonly Subject[]): Remark[] {
  const twin = all.find(
    (other) =>
      other.index < tool.index &&
      soundAlike(tool, other) &&
      !setsItselfApart(tool, other) &&
      !setsItselfApart(other, tool),
  );
  if (!twin) return [];
  return [
    {
      level: 'warning',
      summary: `It sounds like ${twin.name}`,
      why: `Given two tools that read the same, a model picks by chance, and swings between them when one fails. Say when to use this one, and when ${twin.name}.`,
      fix: appending([...tool.path, 'description'], tool.description, ''),
    },
  ];
}
