import * as z from 'zod';
import { formatList } from '../core/format';
import { LIMITS } from '../core/limits';
import type { RealModel } from '../core/model';
import { type Path, valueAt } from '../core/paths';
import { REAL_PROVIDERS } from '../core/providers';
import { addressSchema, ratesSchema } from '../core/schemas';
import { BUILT_IN_TOOLS } from '../core/tool';
import { GUARDS, guardsSchema } from '../guards/registry';
import { idProblem } from '../models/browser/catalog';
import { mockRuleSchema, planStepSchema } from '../models/mock/schema';
import { BEHAVIOUR_NAMES, MOCK_DEFAULTS } from '../models/mock/vocabulary';
import { toolSchema, worldSchema } from '../tools/schema';
import { agentsSchema, stagesSchema, teamProblems, toolNamesSchema, toolsOf } from './agent-schema';
import { expectSchema } from './expect-schema';
import { experimentShape, responsesSchema } from './experiment-schema';
import { lessonProblems, lessonSchema } from './lesson-schema';
import { userSchema } from './user-schema';

export const SCENARIO_VERSION = 1;

const modelFields = z.strictObject({
  provider: z
    .enum(['mock', 'browser', ...REAL_PROVIDERS])
    .optional()
    .meta({
      default: 'mock',
      description: 'The mock is a simulation, and needs no key. `browser` runs a real model in the page.',
    }),
  behaviour: z
    .enum(BEHAVIOUR_NAMES)
    .default(MOCK_DEFAULTS.behaviour)
    .describe('Mock: which ready-made rules it follows.'),
  rules: z.array(mockRuleSchema).max(200).optional().describe("Mock: rules of your own, in place of the behaviour's."),
  plan: z
    .array(planStepSchema)
    .max(LIMITS.steps)
    .optional()
    .describe('Mock: the calls that it means to make, in order. Left out: drafted from the task.'),
  planFor: z
    .string()
    .optional()
    .describe('Mock: the task that `plan` is for. With another task, or tools that no longer fit, a plan is drafted.'),
  pricedAs: z
    .string()
    .min(1)
    .default(MOCK_DEFAULTS.pricedAs)
    .describe('Mock and `browser`: the model whose price it borrows.'),
  id: z.string().min(1).optional().meta({
    title: 'Model id',
    description: "Real model: the provider's name for it. For `browser`, a GGUF's Hugging Face name.",
  }),
  baseUrl: addressSchema
    .optional()
    .meta({ title: 'Address', description: 'For `openai-compatible` only: the address, up to and with `/v1`.' }),
  maxOutputTokens: z
    .int()
    .min(1)
    .max(10_000_000)
    .default(4096)
    .meta({ title: 'Longest reply', description: 'The longest reply, in tokens. The budget may lower it.' }),
  temperature: z.number().min(0).max(2).optional().describe("Real model. Left out: the provider's default."),
  tokenizer: z
    .string()
    .min(1)
    .optional()
    .describe('`o200k_base`, `cl100k_base` or a Hugging Face name. By default, whichever of the two suits the model.'),
  price: ratesSchema.optional().describe('Overrides the price table. Zeros say that the model is free.'),
});

function checkModel(
  { provider, id, baseUrl }: Pick<z.output<typeof modelFields>, 'provider' | 'id' | 'baseUrl'>,
  context: z.RefinementCtx,
): void {
  const complain = (key: string, message: string) => context.addIssue({ code: 'custom', path: [key], message });
  if (!provider && (id || baseUrl)) complain('provider', `is missing. Name one: ${formatList(REAL_PROVIDERS, 'or')}`);
  if (!provider || provider === 'mock') return;
  if (!id) complain('id', 'is missing. Name the model to call');
  const problem = provider === 'browser' && id && idProblem(id);
  if (problem) complain('id', problem);
  if (provider === 'openai-compatible' && !baseUrl) complain('baseUrl', 'is missing. Give the address of the host');
  if (provider !== 'openai-compatible' && baseUrl) complain('baseUrl', 'is only for the provider openai-compatible');
}

const modelSchema = modelFields.superRefine(checkModel);

const supportModelSchema = modelFields
  .pick({ id: true, baseUrl: true, maxOutputTokens: true, temperature: true, price: true })
  .extend({ provider: z.enum([...REAL_PROVIDERS, 'browser']).describe('Where it runs. The mock cannot be one.') })
  .superRefine(checkModel);

const builtInName = z.enum(BUILT_IN_TOOLS.map(({ name }) => name)).transform((name) => toolSchema.parse({ name }));

const toolsSchema = z
  .array(
    z.union([toolSchema, builtInName], { error: 'must be a tool such as { name: get_order }, or ask_user or give_up' }),
  )
  .max(LIMITS.tools)
  .superRefine((tools, context) => {
    tools.forEach(({ name }, index) => {
      if (tools.findIndex((tool) => tool.name === name) === index) return;
      context.addIssue({ code: 'custom', path: [index, 'name'], message: `"${name}" is taken by an earlier tool` });
    });
  });

export const scenarioSchema = z
  .strictObject({
    version: z.literal(SCENARIO_VERSION).default(SCENARIO_VERSION).describe('The version of this format.'),
    name: z.string().default('Untitled scenario').describe('A title for people.'),
    system: z.string().default('').meta({ title: 'System prompt', description: 'The system prompt.' }),
    task: z
      .string()
      .regex(/\S/, 'is empty. Say what the agent should do')
      .describe('What the user asks the agent to do.'),
    seed: z.int().min(0).default(1).describe('Decides every chance, so that one seed gives one run.'),
    model: modelSchema.prefault({}).describe('The mock or a real model.'),
    supportModel: supportModelSchema.optional().meta({
      title: 'Support model',
      description:
        "Plays users and tools, judges and proposes, within the same budget. Left out: the scenario's real model. A variant cannot change it.",
    }),
    user: userSchema.optional().meta({
      title: 'User',
      description: "Replies to the agent's answers and questions, which makes the run a conversation.",
    }),
    tools: toolsSchema
      .default(() => [])
      .describe('What the agent can call. `ask_user` and `give_up` need only their name.'),
    agents: agentsSchema
      .default(() => [])
      .meta({ title: 'Sub-agents', description: 'Sub-agents. Each is offered as a tool that takes a `task`.' }),
    mainTools: toolNamesSchema.optional().meta({
      title: "The main agent's tools",
      description: 'The names of the tools and agents that the main agent may call. Left out: all.',
    }),
    stages: stagesSchema
      .default(() => [])
      .describe('Parts of the task, in order. Each starts with a clean context and the result of the one before.'),
    world: worldSchema.default(() => ({})),
    responses: responsesSchema,
    guards: guardsSchema.prefault({}).describe('A guard that is left out has its defaults; `false` switches it off.'),
    closingReport: z
      .enum(['log', 'model'])
      .default('log')
      .describe("Who writes a stopped run's report. The model's is a paid call, made only if the budget allows."),
    expect: expectSchema.optional().meta({
      title: 'Checks',
      description: 'The checks that a good run passes. They mark lessons and decide the exit code.',
    }),
    lesson: lessonSchema
      .optional()
      .meta({ title: 'Lesson', description: 'Makes the scenario a lesson, marked by `expect`.' }),
    ...experimentShape,
    $schema: z.string().optional().describe('Where an editor finds the JSON Schema. Reins does not read it.'),
  })
  .superRefine((scenario, context) => {
    // Settings are checked against the tools only when both are valid.
    if (context.issues.length > 0) return;
    const askers = [...toolsOf(scenario), ...GUARDS.flatMap(({ tools = [] }) => tools)].map(({ name }) => name);
    for (const { path, message } of [...teamProblems(scenario), ...lessonProblems(scenario, askers, keysAt)])
      context.addIssue({ code: 'custom', path: [...path], message });
  })
  .meta({ title: 'Reins scenario' });

/** The keys that the map at this path can have, whether or not they are given. */
function keysAt([first, second, ...deeper]: Path): string[] | undefined {
  if (first === undefined) return Object.keys(scenarioSchema.shape);
  if (deeper.length > 0) return undefined;
  const items = { tools: toolSchema, agents: agentsSchema.element, stages: stagesSchema.element };
  const guards = Object.fromEntries(GUARDS.map(({ id, options }) => [id, options]));
  const whole = second === undefined ? valueAt({ model: modelSchema }, [first]) : valueAt(items, [first]);
  const schema = first === 'guards' ? valueAt(guards, [second ?? '']) : whole;
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : undefined;
}

/** A scenario as it is written, with its defaults left out. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
export type Scenario = z.output<typeof scenarioSchema>;

/** A real model at a host. */
export function realModelOf({ model }: Scenario): RealModel | undefined {
  const { provider = 'mock', id = '', baseUrl, maxOutputTokens, temperature, tokenizer, price } = model;
  if (provider === 'mock' || provider === 'browser') return undefined;
  return { provider, id, baseUrl, maxOutputTokens, temperature, tokenizer, price };
}

export function scenarioJsonSchema() {
  return z.toJSONSchema(scenarioSchema, {
    io: 'input',
    // A guard also takes `true`, which is turned into its defaults before its schema sees it.
    override: ({ jsonSchema }) => {
      if (jsonSchema.const === false) delete jsonSchema.const;
    },
  });
}
