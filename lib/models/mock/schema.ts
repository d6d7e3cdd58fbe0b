import * as z from 'zod';
import { jsonValue } from '../../core/schemas';
import { type BEHAVIOUR_NAMES, CONDITIONS, type Condition, MOVES, type Move } from './vocabulary';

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

export type MockRule = z.output<typeof mockRuleSchema>;
export type Behaviour = (typeof BEHAVIOUR_NAMES)[number];
