import * as z from 'zod';
import { formatCount } from '../core/format';
import { jsonValue } from '../core/schemas';
import { responseSchema } from '../tools/response-schema';
import { worldSchema } from '../tools/schema';
import { expectSchema } from './expect-schema';
import { EXPERIMENT, PROPOSAL } from './experiment-limits';
import { userSchema } from './user-schema';

const atMost = (most: number, what: string) =>
  [most, `has more than the limit of ${formatCount(most)} ${what}`] as const;

const variantSchema = z.strictObject({
  name: z.string().describe('A title for people. The first variant is the one that the others are compared with.'),
  set: z
    .record(z.string(), jsonValue)
    .optional()
    .describe('New values, by the paths of `--set`. `null` removes a value or a tool.'),
});

export const responsesSchema = z
  .record(z.string(), z.array(responseSchema).meta({ title: 'Tool' }))
  .optional()
  .meta({
    title: 'Tool results',
    description:
      "By the name of a tool: responses that are tried before the tool's own, or before a real tool is called.",
  });

const caseSchema = z.strictObject({
  name: z.string().optional().describe('A title for people. Left out: the start of its task.'),
  task: z.string().optional().describe("Left out: the scenario's."),
  user: userSchema
    .optional()
    .meta({ title: 'User', description: "Each key takes the place of the same key in the scenario's `user`." }),
  world: worldSchema.optional().meta({
    title: 'World',
    description: "Entries that are added to the scenario's world, or take the place of its own.",
  }),
  responses: responsesSchema,
  expect: expectSchema.optional().describe("Each key takes the place of the same key in the scenario's `expect`."),
  tags: z.array(z.string().min(1)).max(50).optional().describe('Results are also given for each tag.'),
  holdout: z.boolean().optional().describe('Scored apart, and hidden until asked for.'),
});

const proposeSchema = z.strictObject({
  paths: z.array(z.string().min(1)).min(1).max(500).optional().meta({
    title: 'Texts to rewrite',
    description:
      "Prompts, descriptions and error texts, as in `tools.get_order.description`. Left out: `system` and each tool's description.",
  }),
  rounds: z
    .int()
    .min(1)
    .max(PROPOSAL.mostRounds)
    .optional()
    .meta({ default: PROPOSAL.rounds, description: 'The most rewrites to try.' }),
  maxGrowth: z
    .number()
    .positive()
    .max(1000)
    .optional()
    .meta({
      title: 'Most growth',
      description: `How many times its first length each text may have. Left out: ${PROPOSAL.maxGrowth} times, or ${PROPOSAL.shortText} characters if that is more.`,
    }),
});

/** The keys that make a scenario an experiment. A single run ignores them. */
export const experimentShape = {
  variants: z
    .array(variantSchema)
    .max(...atMost(EXPERIMENT.mostVariants, 'variants'))
    .optional()
    .describe('For Tune: the versions of the scenario to compare.'),
  cases: z
    .array(caseSchema)
    .max(...atMost(EXPERIMENT.mostCases, 'cases'))
    .optional()
    .describe("For Tune: the tasks that each variant is given. Left out: the scenario's own."),
  repeats: z
    .int()
    .min(1)
    .max(EXPERIMENT.mostRuns)
    .optional()
    .meta({ default: 1, description: 'For Tune: how often each variant runs each case.' }),
  budgetUsd: z.number().min(0).max(1_000_000).optional().meta({
    default: EXPERIMENT.budgetUsd,
    description: "For Tune: the most that all runs may cost together. The mock's dollars count only if this is set.",
  }),
  approvals: z.enum(['deny', 'simulated', 'sandboxed']).optional().meta({
    default: 'deny',
    description:
      'For Tune: say no to every approval, or yes to those of simulated tools. `sandboxed` says yes to JavaScript tools too. Other guards that ask get a no.',
  }),
  propose: proposeSchema.optional().meta({
    title: 'Proposing better wording',
    description:
      'For Tune: what the support model may rewrite in the first variant. With this key, the command proposes wording.',
  }),
};

export type Variant = z.output<typeof variantSchema>;
export type Case = z.output<typeof caseSchema>;
