import { briefed, delegates, isAddressed } from './delegation';
import { effectOf, overlap, stemOf, termsOf, type Verb } from './lexicon';
import type { Clause, Task } from './task';
import { best, fitOf, isRuledOut, ORDER, type Profile } from './tool-profile';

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

/** A tool with one of these verbs may stand in when none has the verb of the task. */
const STAND_INS: Partial<Record<Verb, Verb[]>> = {
  create: ['update', 'send'],
  update: ['create', 'run'],
  send: ['create'],
  cancel: ['delete', 'update'],
  delete: ['cancel', 'run'],
  deploy: ['run'],
  pay: ['send', 'create'],
  run: ['create', 'deploy'],
};

const isMildChange = ({ verb }: Profile) => verb === 'create' || verb === 'update';

const BOOKING = /^(?:book|schedule|reserve|remind|预订|提醒)$/;

/** "Book a table, email kim@example.com" gives an argument, and asks for no second booking. */
function isDetailOf(tool: Profile, { verb, word }: Clause, steps: Step[]): boolean {
  const isArgument = tool.input.parts.some(({ terms }) => overlap(terms, termsOf(word)) > 0);
  return tool.verb !== verb && isArgument && steps.some((step) => step.tool === tool);
}

function taskGives({ mentions }: Task, { target }: Profile): boolean {
  const kinds = target?.role === 'path' ? ['path'] : ['id', 'number'];
  return mentions.some(({ kind }) => kinds.includes(kind));
}

function scoreOf(tool: Profile, clause: Clause, task: Task): number {
  const sameVerb = tool.verb === clause.verb ? 1 : 0;
  const sameWord = tool.nameTerms.has(stemOf(clause.word)) ? 2 : 0;
  return fitOf(tool, clause.terms) + fitOf(tool, task.terms) / 2 + sameVerb + sameWord;
}

/** The tool that a clause names, or whose own words include the clause's unfamiliar verb. */
function namedIn({ mentions, verb, word }: Clause, tools: Profile[]): Profile | undefined {
  const hasVerb = ({ name, opening }: Profile) => name.split(/[_-]/)[0] === word || opening === stemOf(word);
  return tools.find((tool) => mentions.some(({ text }) => text === tool.name) || (!verb && word && hasVerb(tool)));
}

function changeFor(clause: Clause, verb: Verb, task: Task, tools: Profile[]): Profile | undefined {
  const subjects = new Set([...clause.terms].filter((term) => term !== stemOf(clause.word)));
  const aboutAnother = tools.some((tool) => overlap(tool.nouns, subjects) > 0);
  const candidates = tools.filter((tool) => {
    if (tool.reads) return false;
    const onSubject = fitOf(tool, subjects) > 0 || (tool.target?.role === 'path' && taskGives(task, tool));
    if (tool.verb !== verb) {
      if (onSubject && tool.terms.has(stemOf(clause.word))) return true;
      const standsIn = tool.verb !== undefined && STAND_INS[verb]?.includes(tool.verb);
      return standsIn && (onSubject || tool.verb === 'run');
    }
    // "Write a summary" is no reason to create a ticket, but "cancel it" needs no noun.
    const vague = (verb === 'create' || verb === 'update') && !BOOKING.test(clause.word);
    return onSubject || tool.nouns.size === 0 || (!aboutAnother && (!vague || fitOf(tool, clause.terms) > 0));
  });
  return best(candidates, (tool) => scoreOf(tool, clause, task) + (tool.verb === verb ? 2 : 0));
}

/** The best read for a clause, with a search before it or a closer look after it where that helps. */
function lookUpsFor(clause: Clause, task: Task, tools: Profile[], force: boolean, change?: Profile): Step[] {
  const reads = tools.filter((tool) => tool.reads && (tool.verb !== 'test' || force));
  const about = change?.nouns ?? new Set<string>();
  const takesSameId = (tool: Profile) => tool.target && tool.target.name === change?.target?.name;
  const relevance = (tool: Profile) => fitOf(tool, task.terms) + fitOf(tool, about) + (takesSameId(tool) ? 1 : 0);
  const usable = (tool: Profile) => (!tool.target ? 0 : taskGives(task, tool) ? 3 : -1);
  // A tool that may act is no way to look, while there is another.
  const isSafe = (tool: Profile) => !tool.acts || !reads.some((other) => !other.acts && relevance(other) > 0);
  const candidates = reads.filter((tool) => (force || relevance(tool) > 0) && isSafe(tool));
  const chosen = best(candidates, (tool) => scoreOf(tool, clause, task) + fitOf(tool, about) + usable(tool));
  if (!chosen) return [];

  const kin = (tool: Profile) => fitOf(tool, chosen.nouns) + fitOf(tool, task.terms);
  const finders = reads.filter((tool) => tool.finds);
  const finder = chosen.target && !chosen.finds && !taskGives(task, chosen) ? best(finders, kin) : undefined;
  if (finder) return [finder, chosen].map((tool) => ({ tool, clause }));

  const readers = reads.filter(
    (tool) => tool !== chosen && tool.target && (chosen.finds ? !tool.acts : tool.verb && kin(tool) > 0),
  );
  const reader = clause.verb === 'list' || chosen.verb === 'test' ? undefined : best(readers, kin);
  return [{ tool: chosen, clause }, ...(reader ? [{ tool: reader, clause, followUp: true }] : [])];
}

function changeSteps(tool: Profile, clause: Clause, task: Task, tools: Profile[], informed: boolean): Step[] {
  const makesFile = clause.verb === 'create' && tool.target?.role === 'path';
  const hasRecipient = clause.mentions.some(({ kind }) => kind === 'email');
  const lookUps =
    informed || makesFile || (hasRecipient && !tool.target) ? [] : lookUpsFor(clause, task, tools, false, tool);
  const status = tools.find((other) => other.polls && other.target);
  return [
    ...lookUps
      .filter((step) => !step.followUp && (!step.tool.target || tool.target || taskGives(task, step.tool)))
      .map((step) => ({ ...step, background: !tool.target })),
    { tool, clause },
    ...(status ? [{ tool: status, clause, followUp: true }] : []),
  ];
}

/** The calls that the task needs, in order: it looks before it changes, and changes only what it is asked to. */
export function planFor(task: Task, allTools: Profile[]): Plan {
  const tools = allTools.filter((tool) => !isRuledOut(tool, task.terms));
  const steps: Step[] = [];
  const unmet: Clause[] = [];
  for (const clause of task.clauses.filter(({ forbids, context }) => !forbids && !context)) {
    const { verb } = clause;
    const named = namedIn(clause, tools) ?? tools.find((tool) => isAddressed(tool, clause));
    if (named) steps.push({ tool: named, clause });
    else if (verb && effectOf(verb) !== 'read-only') {
      const tool = changeFor(clause, verb, task, tools);
      if (!tool) unmet.push(clause);
      else if (!isDetailOf(tool, clause, steps))
        steps.push(...changeSteps(tool, clause, task, tools, steps.length > 0));
    } else if (verb) {
      const changed = steps.findLastIndex(({ tool }) => !tool.reads);
      const isNew = ({ tool }: Step) =>
        clause.mentions.some(({ kind }) => kind !== 'name') || !steps.slice(changed + 1).some((s) => s.tool === tool);
      const fitting = tools.filter((tool) => fitOf(tool, clause.terms) > 0 || tool.verb === verb || tool.polls);
      // "…and tell me what you find" asks for no further call.
      if (steps.length === 0) steps.push(...lookUpsFor(clause, task, tools, true));
      else if (!/^(?:tell|summari[sz]e|explain|告诉|总结)$/.test(clause.word)) {
        steps.push(...lookUpsFor(clause, task, fitting, verb === 'test').filter(isNew));
      }
    }
  }
  if (steps.length > 0) return briefed({ steps, unmet }, task);

  const whole = wholeOf(task);
  const agent = best(tools.filter(delegates), (each) => fitOf(each, task.terms));
  if (agent && tools.every(delegates)) return { steps: [{ tool: agent, clause: whole }], unmet: [] };
  const isVague = task.clauses.every(({ verb, forbids }) => !verb && !forbids);
  // "Dim the lights" is an order in a verb that the mock does not know. Nothing is destroyed on such a reading.
  const nearest = isVague && ORDER.test(task.text.toLowerCase()) && best(tools, (each) => fitOf(each, task.terms));
  if (nearest && isMildChange(nearest) && fitOf(nearest, task.terms) > 0)
    return { steps: [{ tool: nearest, clause: task.clauses[0] ?? whole }], unmet };
  const lookUps = lookUpsFor(whole, task, tools, true);
  if (lookUps.length > 0) return { steps: lookUps, unmet };
  // There is no way to read. A shell can do anything, and a task with no verb that the mock knows may mean any tool.
  const fitting = tools.filter((tool) => tool.verb === 'run' || (isVague && fitOf(tool, task.terms) > 0));
  const tool = best(fitting, (each) => fitOf(each, task.terms));
  return { steps: tool ? [{ tool, clause: whole }] : [], unmet };
}

export function wholeOf({ text, terms, mentions }: Task): Clause {
  return { text, terms, mentions, word: '', forbids: false, at: 0 };
}
