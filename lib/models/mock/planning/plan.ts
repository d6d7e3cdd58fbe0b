import { best } from '../../../core/sum';
import { overlap, stemOf, termsOf } from '../../../text/terms';
import { fitOf, isRuledOut, type Profile } from '../../../text/tool-profile';
import { effectOf } from '../../../text/verbs';
import { SURE } from '../arguments/affinity';
import { type Clause, type Task, wholeOf } from '../reading/task';
import { changeFor, type Request, requestOf, toolForOrder, usesOf } from './choice';
import { briefed, delegates, isAddressed } from './delegation';
import { lookBefore, lookUpsFor, sourcesFor } from './look-ups';

export interface Step {
  tool: Profile;
  clause: Clause;
  /** Taken only if an earlier result gives its id. */
  followUp?: boolean;
  /** The task can go on if this finds nothing. */
  background?: boolean;
}

export interface Plan {
  steps: Step[];
  /** Changes that were asked for, and that no tool makes. */
  unmet: Clause[];
}

const REPORTING = /^(?:tell|summari[sz]e|explain|告诉|总结)$/;

/** `informed`: earlier steps have already looked. */
function changeSteps(request: Request, tool: Profile, informed: boolean): Step[] {
  const { clause, tools } = request;
  const sources = informed ? [] : sourcesFor(request, tool);
  const before = informed || sources.length > 0 ? sources : lookBefore(request, tool);
  const status = tools.find((other) => other.polls && other.target);
  return [
    ...before.map((look) => ({ tool: look, clause, background: !tool.target })),
    { tool, clause },
    ...(status ? [{ tool: status, clause, followUp: true }] : []),
  ];
}

/** "Book a table, email kim@example.com" gives an argument, and asks for no second booking. */
function isDetailOf(tool: Profile, { verb, word }: Clause, steps: Step[]): boolean {
  const isArgument = tool.input.parts.some(({ terms }) => overlap(terms, termsOf(word)) > 0);
  const isDetail = verb ? tool.verb !== verb && isArgument : !tool.ownVerbs.has(stemOf(word));
  return isDetail && steps.some((step) => step.tool === tool);
}

/** The same read with the same values is planned already, and nothing changes in between. */
function isRepeat(request: Request, tool: Profile, steps: Step[]): boolean {
  if (request.clause.verb === 'search' && tool.verb === 'search') return false;
  const valuesOf = (each: Request) => [
    ...usesOf(each, tool).map(({ mention }) => mention.text),
    ...[...each.clause.terms].filter((term) => tool.choices.has(term)),
  ];
  const sinceChange = steps.slice(steps.findLastIndex((step) => !step.tool.reads) + 1);
  const earlier = sinceChange
    .filter((step) => step.tool === tool)
    .map(({ clause }) => valuesOf(requestOf(request, clause)));
  return earlier.some((values) => valuesOf(request).every((value) => values.includes(value)));
}

/** What one clause adds to the steps so far. Undefined: it asks for a change that no tool makes. */
function stepsFor(request: Request, steps: Step[]): Step[] | undefined {
  const { clause, tools } = request;
  const { verb, mentions } = clause;
  const named = tools.find((tool) => mentions.some(({ text }) => text === tool.name) || isAddressed(tool, clause));
  if (named) return [{ tool: named, clause }];

  if (!verb || effectOf(verb) !== 'read-only') {
    const tool = verb ? changeFor(request, verb) : clause.orders ? toolForOrder(request) : undefined;
    if (!tool) return verb ? undefined : [];
    return isDetailOf(tool, clause, steps) ? [] : changeSteps(request, tool, steps.length > 0);
  }
  if (steps.length === 0) return lookUpsFor(request, tools);
  // "…and tell me what you find" asks for no further call.
  if (REPORTING.test(clause.word)) return [];
  const isAskedFor = (tool: Profile) =>
    fitOf(tool, clause.terms) > 0 ||
    (tool.verb === 'test' && verb === 'test') ||
    usesOf(request, tool).some(({ score }) => score >= SURE);
  return lookUpsFor(request, tools.filter(isAskedFor)).filter(({ tool }) => !isRepeat(request, tool, steps));
}

/** For a task in which no clause asked for a call. */
function lastResort(request: Request): Step[] {
  const { task, tools, clause } = request;
  const lookUps = tools.every(delegates) ? [] : lookUpsFor(request, tools);
  if (lookUps.length > 0) return lookUps;
  // There is no way to read. An agent or a shell can do anything, and an order in an unknown verb may mean any tool.
  const isVague = task.clauses.every(({ verb, orders }) => !verb && orders);
  const fitting = tools.filter(
    (tool) => delegates(tool) || tool.verb === 'run' || (isVague && fitOf(tool, task.terms) > 0),
  );
  const tool = best(fitting, (each) => fitOf(each, task.terms));
  return tool ? [{ tool, clause }] : [];
}

/** The calls that the task needs, in order: it looks before it changes, and changes only what it is asked to. */
export function planFor(task: Task, allTools: Profile[]): Plan {
  const scene = { task, tools: allTools.filter((tool) => !isRuledOut(tool, task.terms)) };
  const plan: Plan = { steps: [], unmet: [] };
  for (const clause of task.clauses.filter(({ forbids, context }) => !forbids && !context)) {
    const steps = stepsFor(requestOf(scene, clause), plan.steps);
    if (steps) plan.steps.push(...steps);
    else plan.unmet.push(clause);
  }
  if (plan.steps.length > 0) return briefed(plan, task);
  const steps = lastResort(requestOf(scene, wholeOf(task)));
  return { steps, unmet: steps.some(({ tool }) => delegates(tool)) ? [] : plan.unmet };
}
