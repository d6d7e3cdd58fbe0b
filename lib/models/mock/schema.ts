import * as z from 'zod';
import { jsonValue } from '../../core/schemas';
import { type BEHAVIOUR_NAMES, CONDITIONS, type Condition, type Doubt, MOVES, type Move } from './vocabulary';

export const mockRuleSchema = z
  .strictObject({
    when: z
      .array(z.enum(Object.keys(CONDITIONS) as Condition[]))
      .default(() => [])
      .describe('Conditions that must all hold. With none, the rule always holds.'),
    do: z.enum(Object.keys(MOVES) as Move[]).describe('The move. If it is not possible, the next rule is tried.'),
    tool: z.string().min(1).optional().meta({ description: 'For `call`: the tool to call.', names: 'tool' }),
    arguments: z.record(z.string(), jsonValue).optional().describe('For `call`: its arguments.'),
    say: z
      .string()
      .optional()
      .describe("Replaces the mock's own words: its answer, question or reason to give up, or else its reasoning."),
    chance: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe('The share of turns on which the rule holds, drawn from the seed.'),
  })
  .superRefine((rule, context) => {
    const complain = (key: string, message: string) => context.addIssue({ code: 'custom', path: [key], message });
    if (rule.do === 'call' && !rule.tool) complain('tool', 'is missing. Name the tool to call');
    if (rule.do === 'call') return;
    for (const key of ['tool', 'arguments'] as const) if (rule[key]) complain(key, 'is only for the move "call"');
  });

export const planStepSchema = z
  .strictObject({
    tool: z
      .string()
      .min(1)
      .optional()
      .meta({ description: 'The tool to call. Left out, the step is not understood.', names: 'tool' }),
    arguments: z
      .record(z.string(), jsonValue)
      .optional()
      .describe('Its arguments. `{{1.id}}` stands for `id` in the result of step 1.'),
    for: z.string().optional().describe('The words of the task that the step is for.'),
    together: z.boolean().optional().describe('Makes the call in the same turn as the step before.'),
    afterReply: z
      .int()
      .min(1)
      .optional()
      .describe(
        "The number of the user's reply that the step follows. If no step has one, each reply gets a drafted plan.",
      ),
    optional: z.boolean().optional().describe('The plan goes on if this step fails, or cannot be filled in.'),
  })
  .refine((step) => step.tool || step.for, { path: ['tool'], error: 'is missing. Name the tool to call' });

export type PlanStep = z.output<typeof planStepSchema>;
export type DraftStep = PlanStep & { doubt?: Doubt };
export type MockRule = z.output<typeof mockRuleSchema>;
export type Behaviour = (typeof BEHAVIOUR_NAMES)[number];
