import type { Json } from '../../core/json';
import type { Attempt } from './attempt';
import type { Field } from './fields';
import { findingsOf } from './findings';
import { overlap } from './lexicon';
import type { Memory } from './memory';
import { listedWith, type Mention, mentionsIn } from './mentions';
import type { Step } from './plan';
import type { Task } from './task';

/** What the arguments of one call can be drawn from, and what has been drawn so far. */
export interface Clues extends Step {
  task: Task;
  reply: string;
  replied: Mention[];
  /** The mentions of the reply and of this step's own clause. */
  local: Mention[];
  /** Those of the rest of the task, less what it forbids. */
  distant: Mention[];
  findings: Attempt[];
  used: Set<string>;
  /** The values that were listed together with a field's own. */
  siblings: Map<Field, Json[]>;
}

export function cluesFor(memory: Memory, step: Step): Clues {
  const { task, reply = '' } = memory;
  const replied = mentionsIn(reply);
  const isValue = ({ text }: Mention) => text !== step.tool.name;
  const elsewhere = task.clauses.filter((clause) => clause !== step.clause && !clause.forbids);
  return {
    ...step,
    task,
    reply,
    replied,
    local: [...replied, ...step.clause.mentions].filter(isValue),
    distant: elsewhere.flatMap(({ mentions }) => mentions).filter(isValue),
    findings: findingsOf(memory),
    used: new Set(),
    siblings: new Map(),
  };
}

/** The words around the mention name the field: "account AC-1", "from Lisbon". */
export function isLabelled({ near, lead }: Mention, { terms, name }: Field): boolean {
  return overlap(near, terms) > 0 || name === lead || name.startsWith(`${lead}_`);
}

/** Uses up the mention that suits the field best, of those that fit. */
export function take(clues: Clues, field: Field, fits: (mention: Mention) => boolean): string | undefined {
  const { used, replied, task, tool } = clues;
  const isOrigin = /^(?:from|source|src|origin)/.test(field.name);
  const isFree = (mention: Mention) => !used.has(mention.text) && !(isOrigin && mention.isDestination) && fits(mention);
  const free = (clues.local.some(isFree) ? clues.local : clues.distant).filter(isFree);
  const mention =
    free.find((each) => isLabelled(each, field)) ?? free.find(({ near }) => overlap(near, tool.nouns) > 0) ?? free[0];
  if (!mention) return undefined;
  used.add(mention.text);
  const { mentions, text } = replied.includes(mention) ? { mentions: replied, text: clues.reply } : task;
  const [, ...siblings] = listedWith(mention, mentions, text).map((each) => each.text);
  clues.siblings.set(field, siblings);
  return mention.text;
}
