import { overlap } from '../../../text/terms';
import { fitOf, type Profile } from '../../../text/tool-profile';
import type { Call } from './call';
import { type Clause, textOf } from './clauses';
import { TASK } from './words';

/** The tool passes a task on, to someone who sees nothing else. */
export function delegates({ input: { parts }, nouns }: Profile): boolean {
  return parts.length === 1 && parts[0]?.role === 'task' && !nouns.has('task') && !nouns.has('todo');
}

const termsIn = ({ tokens }: Clause) => new Set(tokens.map(({ term }) => term));

/** The agent that a clause names: "Ask the editor to…" */
export function addressee(clause: Clause, agents: Profile[]): Profile | undefined {
  const isNamed = ({ name, nameTerms }: Profile) =>
    clause.tokens.some(({ value }) => value === name) ||
    (nameTerms.size > 0 && overlap(nameTerms, termsIn(clause)) === nameTerms.size);
  return agents.find(isNamed);
}

/** The only agent, or the one whose words fit a clause better than any other's. */
export function likelyAgent(clause: Clause, agents: Profile[]): Profile | undefined {
  const fit = (agent: Profile) => fitOf(agent, termsIn(clause));
  const [first, second] = agents.toSorted((a, b) => fit(b) - fit(a));
  return first && (!second || fit(first) > fit(second)) ? first : undefined;
}

/** The call that hands a clause on, with what the task has stated, and without the words that say who is to do it. */
export function briefOf(tool: Profile, { source, tokens }: Clause, statements: Clause[]): Call {
  const text = textOf(source, tokens);
  const [opening = '', who = ''] = TASK.addressing.exec(text) ?? [];
  const order = who.toLowerCase() === tool.name.toLowerCase() ? text.slice(opening.length) : text;
  const brief = [...statements.map((statement) => textOf(source, statement.tokens)), order].join('. ');
  return { tool, values: new Map(tool.input.parts.map((field) => [field, [brief]])) };
}
