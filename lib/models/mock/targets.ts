import type { Json } from '../../core/json';
import { saysWaiting } from '../../core/result-signs';
import { type Clues, isLabelled, take } from './clues';
import type { Field } from './fields';
import { factNamed, listedTargets } from './findings';
import { overlap } from './lexicon';
import type { Mention } from './mentions';

const EVERY = /\b(?:all|every|each)\b|所有|全部|每/i;

/** A bare `id` in a result is that result's own, so only a longer name says what it is the id of. */
const factFor = ({ findings }: Clues, { name, role }: Field) =>
  name === 'id' || role === 'path' ? undefined : factNamed(findings, [name]);

/** An id or a path that an earlier result gave. */
function targetFromResults(clues: Clues, field: Field): Json | undefined {
  const { tool, task, findings } = clues;
  const [latest] = findings;
  const startedJob = tool.polls && latest && !latest.tool?.reads && saysWaiting(latest.text);
  if (startedJob) return factNamed([latest], [field.name, 'id', 'job_id', 'job']);

  // "Delete the backups" may mean any that are listed. "Tidy up" does not.
  const picky = !tool.reads && overlap(tool.nouns, task.terms) === 0;
  const [first, ...rest] = listedTargets(findings, field, task.terms, picky);
  if (EVERY.test(clues.clause.text)) clues.siblings.set(field, rest);
  return first ?? factFor(clues, field);
}

/** The id or path that a call is about. */
export function targetFor(clues: Clues, field: Field): Json | undefined {
  const { tool, reply } = clues;
  if (clues.followUp) return targetFromResults(clues, field);

  const isPlain = ({ kind }: Mention) => kind === field.role;
  const isNumbered = (mention: Mention) => {
    const { kind, text, lead, near } = mention;
    if (field.role !== 'id' || kind !== 'number' || lead === '$') return false;
    return lead === '#' || text.length > 3 || isLabelled(mention, field) || overlap(near, tool.nouns) > 0;
  };
  const labelled = take(clues, field, (each) => (isPlain(each) || isNumbered(each)) && isLabelled(each, field));
  if (!field.required) return labelled ?? (tool.target ? undefined : take(clues, field, isPlain));

  return (
    labelled ??
    factFor(clues, field) ??
    take(clues, field, isPlain) ??
    take(clues, field, isNumbered) ??
    (/^\S+$/.test(reply) ? reply : undefined) ??
    targetFromResults(clues, field) ??
    take(clues, field, ({ quoted }) => quoted)
  );
}
