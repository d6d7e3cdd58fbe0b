import { overlap } from '../../../text/terms';
import type { Profile } from '../../../text/tool-profile';
import type { Clause, Task } from '../reading/task';
import type { Plan } from './plan';

/** The tool passes a task on, to someone who sees nothing else. */
export const delegates = ({ input }: Profile): boolean => input.parts.some(({ role }) => role === 'task');

/** "Ask the editor to…" */
export const isAddressed = (tool: Profile, { terms }: Clause): boolean =>
  delegates(tool) && tool.nameTerms.size > 0 && overlap(tool.nameTerms, terms) === tool.nameTerms.size;

/** Gives each step that delegates the clauses around its own that no other step takes up. */
export function briefed({ steps, unmet }: Plan, { clauses, text }: Task): Plan {
  const own = clauses.filter(({ context }) => !context);
  const handedOn = new Set<Clause>();
  const widened = steps.flatMap((step, at) => {
    if (!delegates(step.tool) || !own.includes(step.clause)) return step;
    if (handedOn.has(step.clause)) return [];
    // Clauses in a row for one agent make one brief, since it remembers nothing from call to call.
    const next = steps.slice(at).find(({ tool, clause }) => tool !== step.tool && clause !== step.clause);
    const covered = own.slice(at === 0 ? 0 : own.indexOf(step.clause), next && own.indexOf(next.clause));
    for (const clause of covered) handedOn.add(clause);
    const [first = step.clause, last = first] = [covered[0], covered.at(-1)];
    const brief = text.slice(first.at, last.at + last.text.length);
    return { ...step, clause: { ...step.clause, text: brief } };
  });
  return { steps: widened, unmet: unmet.filter((clause) => !handedOn.has(clause)) };
}

/** The brief as its reader should get it, without the words that only say who is to do it. */
export function briefFor({ name }: Profile, { text }: Clause): string {
  const [opening = '', who = ''] =
    /^(?:(?:then|first|next),? )?(?:ask|have|tell|get|let|use) (?:the )?(\S+) (?:to )?/i.exec(text) ?? [];
  return who.toLowerCase() === name.toLowerCase() ? text.slice(opening.length) : text;
}
