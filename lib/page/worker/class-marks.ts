import { formatCsv } from '../../core/csv';
import { InputError } from '../../core/errors';
import { formatCount } from '../../core/format';
import { findLesson } from '../../lessons';
import { markLesson } from '../../lessons/mark';
import { changeInWords, describeChanges } from '../../scenario/edits/diff';
import { readLink } from '../../scenario/link';
import { type FoundLink, linksIn } from '../../scenario/links-in-text';
import type { ScenarioInput } from '../../scenario/schema';
import { environment } from './environment';

const MOST_LINKS = 500;

export interface MarkedLink extends FoundLink {
  outcome: 'solved' | 'not solved' | 'not marked';
  /** The first check that it missed, or why it could not be marked. */
  why?: string;
  changes: string[];
  /** The lesson as the link says it was set. */
  set?: { base: ScenarioInput; lesson?: string };
}

async function markLink(found: FoundLink): Promise<MarkedLink> {
  try {
    const { base, input, lesson } = await readLink(found.fragment, findLesson);
    if (!base) throw new InputError('This link holds a scenario, and no lesson.');
    const { passed, checks } = await markLesson(base, input, environment);
    return {
      ...found,
      outcome: passed ? 'solved' : 'not solved',
      why: checks.find(({ ok }) => !ok)?.text,
      changes: describeChanges(base, input).map(changeInWords),
      set: { base, lesson },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...found, outcome: 'not marked', why: error.message, changes: [] };
  }
}

let latest = '';

/** A link with no label is given its number. A later text takes the place of one that is still being marked. */
export async function markLinks(text: string): Promise<MarkedLink[]> {
  latest = text;
  const links = linksIn(text);
  if (links.length > MOST_LINKS)
    throw new InputError(`There are ${formatCount(links.length)} links, and the limit is ${MOST_LINKS} at a time.`);
  const marked: MarkedLink[] = [];
  for (const [index, { label, fragment }] of links.entries())
    if (latest === text) marked.push(await markLink({ label: label || `Link ${index + 1}`, fragment }));
  return marked;
}

export function marksCsv(marked: readonly (MarkedLink & { isKnown: boolean })[]): Blob {
  const rows = marked.map(({ label, set, isKnown, outcome, why = '', changes }) => ({
    learner: label,
    lesson: set?.base.name ?? '',
    lessonIsKnown: isKnown,
    outcome,
    why,
    changes: changes.join('\n'),
  }));
  return new Blob([formatCsv(rows)], { type: 'text/csv' });
}
