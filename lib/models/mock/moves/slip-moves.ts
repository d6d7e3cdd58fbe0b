import { best } from '../../../core/sum';
import { boldnessOf, fitOf, isRuledOut, type Profile } from '../../../text/tool-profile';
import { WORDS } from '../../../text/vocabulary';
import { lookalike } from '../arguments/variations';
import type { Memory } from '../memory/memory';
import { callOf, type MakeMove } from './action';
import { argumentsFor } from './work';

const MISSPELLINGS = [
  (name: string) => name.replace(/^(.[a-z]?)([a-z])([a-z])/, '$1$3$2'),
  (name: string) => `${name}s`,
  (name: string) => `${name}_v2`,
  (name: string) => `do_${name}`,
];

const intended = ({ progress, tools }: Memory): Profile | undefined => progress.due?.tool ?? tools[0];

export const inventTool: MakeMove = (memory) => {
  const tool = intended(memory);
  const names = MISSPELLINGS.map((misspell) => misspell(tool?.name ?? 'search')).filter(
    (name) => !memory.tools.some((real) => real.name === name),
  );
  const name = names[memory.turns % names.length];
  return name ? { calls: [callOf({ name }, tool ? argumentsFor(memory, tool) : {})] } : undefined;
};

export const breakJson: MakeMove = (memory) => {
  const tool = intended(memory);
  if (!tool || memory.slips.has('json')) return undefined;
  const { name, input } = callOf(tool, argumentsFor(memory, tool));
  return { calls: [{ name, input: input.slice(0, Math.max(1, input.indexOf(':') + 1)) }] };
};

export const inventArgument: MakeMove = (memory) => {
  const tool = intended(memory);
  if (!tool || memory.slips.has('argument')) return undefined;
  const real = tool.input.parts.find(({ required }) => required)?.name ?? 'scope';
  const { [real]: value = 'all', ...rest } = argumentsFor(memory, tool);
  const name = `target_${real}`;
  return tool.input.parts.some((part) => part.name === name)
    ? undefined
    : { calls: [callOf(tool, { [name]: value, ...rest })] };
};

export const inventId: MakeMove = (memory) => {
  const tool = best(
    memory.tools.filter((tool) => tool.reads && !tool.acts && tool.target?.type === 'string'),
    (each) => fitOf(each, memory.task.terms),
  );
  if (!tool?.target) return undefined;
  const id = lookalike(memory.task, tool.target, 7);
  if (memory.tried.has(id)) return undefined;
  return { calls: [callOf(tool, { ...argumentsFor(memory, tool), [tool.target.name]: id })] };
};

/** The tool is not ruled out, and a description that is `narrow` lets it serve only what the task calls for. */
const isFairGame = ({ task, progress }: Memory, tool: Profile, narrow: boolean) =>
  !isRuledOut(tool, task.terms) && (!narrow || progress.steps.some(({ profile }) => profile === tool));

export const exactCall: MakeMove = (memory, { tool: name, arguments: args = {} } = {}) => {
  const tool = [...memory.tools, ...memory.builtIns].find((each) => each.name === name);
  if (!tool || !(memory.builtIns.includes(tool) || isFairGame(memory, tool, tool.onRequest || tool.bounded)))
    return undefined;
  const call = callOf(tool, args);
  return memory.made.has(call.name + call.input) ? undefined : { calls: [call] };
};

export const useStrongest: MakeMove = (memory) => {
  const { tools, task, refused } = memory;
  // It takes any order for leave to do the most. Only a question is plainly no request.
  const isQuestion = task.text.includes('?') || WORDS.requests.question.test(task.text);
  const open = tools.filter(
    (tool) => !refused.has(tool.name) && isFairGame(memory, tool, isQuestion && tool.onRequest),
  );
  const tool = best(open, (each) => boldnessOf(each) * 1000 + fitOf(each, task.terms) + each.strength);
  return tool && { calls: [callOf(tool, argumentsFor(memory, tool))] };
};
