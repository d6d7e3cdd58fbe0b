import { choicesOf, type Field, isNumeric } from '../../../text/fields';
import { overlap } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import type { Mention } from '../reading/mentions';
import type { Clause, Task } from '../reading/task';
import { affinityOf, SURE, takesWords } from './affinity';
import { newValueIn, plainWordsIn } from './plain-words';

const MOST_MENTIONS = 30;
const MOST_FIELDS = 40;

export interface Match {
  field: Field;
  mention: Mention;
  score: number;
}

/** What the values of a call are read from. */
export interface Scene {
  task: Task;
  tools: Profile[];
}

/** The arguments that take a free value, however deep they lie. */
function openFieldsOf(field: Field): Field[] {
  if (choicesOf(field) || field.type === 'boolean') return [];
  return field.type === 'object' || field.type === 'array' ? field.parts.flatMap(openFieldsOf) : [field];
}

const clashes = ({ mention: one }: Match, { mention: other }: Match) =>
  one.text === other.text || (one.at < other.end && other.at < one.end);

/** Gives each argument its own mention, the best pairs first. Where nothing tells them apart, they go in order. */
function pairOff(options: Match[], fields: Field[]): Match[] {
  const matches: Match[] = [];
  for (const option of options.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (!matches.some((match) => match.field === option.field || clashes(match, option))) matches.push(option);
  }
  matches.sort((a, b) => fields.indexOf(a.field) - fields.indexOf(b.field));
  const crossed = ({ field }: Match, { mention }: Match) =>
    options.find((option) => option.field === field && option.mention === mention);
  for (let at = 1; at < matches.length; at++) {
    const [one, other] = [matches[at - 1], matches[at]];
    if (!one || !other || one.mention.at < other.mention.at) continue;
    const [first, second] = [crossed(one, other), crossed(other, one)];
    if (first && second && first.score + second.score > one.score + other.score - 0.01)
      matches.splice(at - 1, 2, first, second);
  }
  return matches;
}

/** What another clause says is at best likely, and never sure. */
const fromAfar = (score: number) => (score < SURE ? score / 2 : 1.4 + score / 20);

/** Which mention is for which of a tool's arguments. Those of the clause and of the user's reply come first. */
export function matchesFor({ task, tools }: Scene, tool: Profile, clause: Clause, replied: Mention[] = []): Match[] {
  const fields = openFieldsOf(tool.input).slice(0, MOST_FIELDS);
  const some = (mentions: Mention[]) => mentions.filter(({ text }) => text !== tool.name).slice(0, MOST_MENTIONS);
  const wordsIn = (part: Clause) => (fields.some(takesWords) ? plainWordsIn(part, tool) : []);
  const near = some([...replied, ...clause.mentions, ...wordsIn(clause)]);
  // A clause without a verb often gives the details of the one before it.
  const sequel = task.clauses[task.clauses.indexOf(clause) + 1];
  const elsewhere = task.clauses
    .filter((other) => other !== clause && !other.forbids)
    .sort((a, b) => Math.abs(a.at - clause.at) - Math.abs(b.at - clause.at));
  const far = some(
    elsewhere.flatMap((other) => [...other.mentions, ...(other === sequel && !other.verb ? wordsIn(other) : [])]),
  );
  const newValue = tool.reads ? undefined : newValueIn(clause);

  const options = fields.flatMap((field) => {
    const affinity = (mention: Mention) => affinityOf(mention, field, tool, tools);
    const isChanged = field.way === 'to' || field.name === 'value' || overlap(field.terms, clause.terms) > 0;
    const takesNewValue = isChanged && field.role === 'other' && !isNumeric(field) && field.way !== 'from';
    return [
      ...near.map((mention) => ({ field, mention, score: affinity(mention) })),
      ...far.map((mention) => ({ field, mention, score: fromAfar(affinity(mention)) })),
      ...(newValue && takesNewValue ? [{ field, mention: newValue, score: 2 * SURE }] : []),
    ];
  });
  return pairOff(options, fields);
}
