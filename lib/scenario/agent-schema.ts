import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { didYouMean } from '../core/nearest';
import { type Path, valueAt } from '../core/paths';
import { agentTool, HAND_OFF } from '../core/roles';
import { BUILT_IN_TOOLS, type Tool } from '../core/tool';
import type { SettingProblem } from '../guards/guard';
import { activeGuards, type GuardSettings, ownGuardsSchema, settingProblems } from '../guards/registry';
import { mockRuleSchema } from '../models/mock/schema';
import { BEHAVIOUR_NAMES } from '../models/mock/vocabulary';
import { parametersSchema, type ToolDefinition, toolSchema, toTool } from '../tools/schema';

export const toolNamesSchema = z
  .array(z.string())
  .max(2 * LIMITS.tools)
  .meta({ names: 'tool' });

const agentSchema = z.strictObject({
  name: toolSchema.shape.name.describe('The name of the tool that starts it.'),
  description: z.string().default('').describe('Tells its caller what it is for.'),
  system: z.string().default('').describe('Its own system prompt.'),
  tools: toolNamesSchema.default(() => []).describe("The names of the scenario's tools and agents that it may call."),
  behaviour: z.enum(BEHAVIOUR_NAMES).default('careful').describe('Mock: which ready-made rules it follows.'),
  rules: z.array(mockRuleSchema).max(200).optional().describe("Mock: rules of your own, in place of the behaviour's."),
  guards: ownGuardsSchema
    .prefault({})
    .describe("Its own limits, for each time it is called. The scenario's still hold."),
  handoff: parametersSchema
    .refine(({ type }) => type === 'object', { path: ['type'], error: 'must be object' })
    .optional()
    .meta({
      title: 'Hand-off',
      description: `The JSON Schema of its result, which it then returns by calling \`${HAND_OFF}\`.`,
    }),
});

const stageSchema = z.strictObject({
  name: z.string().min(1).describe('A title for people, and for the next stage.'),
  task: z.string().regex(/\S/, 'is empty. Say what this stage should do').describe('Its part of the task.'),
  system: z.string().optional().describe("Left out: the scenario's."),
  tools: toolNamesSchema
    .optional()
    .describe("The names of the tools and agents that it may call. Left out: the main agent's."),
});

export const agentsSchema = z.array(agentSchema).max(LIMITS.tools, `has more than the limit of ${LIMITS.tools} agents`);
export const stagesSchema = z.array(stageSchema).max(LIMITS.tools, `has more than the limit of ${LIMITS.tools} stages`);

interface Team {
  tools: ToolDefinition[];
  guards: GuardSettings;
  agents: z.output<typeof agentsSchema>;
  stages: z.output<typeof stagesSchema>;
  mainTools?: string[];
}

/** A scenario's tools, with the one that starts each sub-agent. */
export function toolsOf({ tools, agents }: Pick<Team, 'tools' | 'agents'>): Tool[] {
  return [...tools.map(toTool), ...agents.map(({ name, description }) => agentTool(name, description))];
}

function takenNames({ tools, guards, agents, stages }: Team): SettingProblem[] {
  const owners = new Map<string, string>();
  for (const { guard } of [guards, ...agents.map((agent) => agent.guards)].flatMap(activeGuards)) {
    for (const { name } of guard.tools ?? []) owners.set(name, `the ${guard.id} guard's own tool`);
  }
  if (agents.length > 0) owners.set(HAND_OFF, 'the tool that returns a hand-off');

  const claim = (list: string, entries: { name: string }[], taken: Map<string, string>, owner: string) =>
    entries.flatMap(({ name }, index) => {
      const earlier = taken.get(name);
      taken.set(name, owner);
      return earlier ? [{ path: [list, index, 'name'], message: `"${name}" is taken by ${earlier}` }] : [];
    });
  const ofTools = claim('tools', tools, owners, 'a tool');
  for (const { name } of BUILT_IN_TOOLS) owners.set(name, 'a built-in tool');
  return [
    ...ofTools,
    ...claim('agents', agents, owners, 'an earlier agent'),
    ...claim('stages', stages, new Map(), 'an earlier stage'),
  ];
}

function outside(known: string[], names: string[] | undefined, path: Path, what: string): SettingProblem[] {
  return (names ?? []).flatMap((name, index) => {
    if (known.includes(name)) return [];
    return [{ path: [...path, index], message: `"${name}" is not ${what}.${didYouMean(name, known)}` }];
  });
}

const GRANTED = ['permission', 'granted'];
const grantsOf = (guards: Partial<GuardSettings>) => valueAt(guards, GRANTED) as string[] | undefined;

/** Problems between tools, guards, agents and stages, which no one of their schemas can see. */
export function teamProblems(team: Team): SettingProblem[] {
  const { guards, agents, stages, mainTools } = team;
  const tools = toolsOf(team);
  const known = tools.map(({ name }) => name);
  const unknown = (names: string[] | undefined, ...path: Path) =>
    outside(known, names, path, 'a tool or an agent of this scenario');
  const unworkable = (settings: Partial<GuardSettings>, ...above: Path) =>
    settingProblems(settings, tools).map(({ path, message }) => ({ path: [...above, 'guards', ...path], message }));
  const granted = grantsOf(guards);
  return [
    ...takenNames(team),
    ...unworkable(guards),
    ...unknown(mainTools, 'mainTools'),
    ...stages.flatMap((stage, index) => unknown(stage.tools, 'stages', index, 'tools')),
    ...agents.flatMap((agent, index) => [
      ...unknown(agent.tools, 'agents', index, 'tools'),
      ...unworkable(agent.guards, 'agents', index),
      ...(granted
        ? outside(granted, grantsOf(agent.guards), ['agents', index, 'guards', ...GRANTED], 'granted to the run itself')
        : []),
    ]),
  ];
}
