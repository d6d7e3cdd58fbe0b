import * as z from 'zod';
import type { Call, EventOf } from '../../core/events';
import { clip } from '../../core/format';
import { strongestFirst } from '../../core/tool';
import { gateAction } from '../action-option';
import { valuesOf } from '../arguments/values';
import { CALLS_CAUGHT, type GatedCall, gate, type Objection } from '../gate';
import { defineGuard } from '../guard';
import { argumentName, nothingToEnforce, toolName, unknownArgument, unknownTool } from '../setting-checks';

const ruleSchema = z.strictObject({
  tool: toolName('Tool', 'The tool that has to wait.'),
  after: toolName('After', 'The tool that must have succeeded first, in an earlier step.'),
  same: argumentName().optional().meta({
    title: 'Same argument',
    description: 'An argument that both calls must share, such as `id`: checking one order does not clear another.',
  }),
});

type Rule = z.output<typeof ruleSchema>;

const subjectsOf = ({ same }: Rule, call: Call) => (same ? valuesOf(call.arguments, same).map(String) : []);

function waitsForItself({ tool, after }: Rule, rules: Rule[]): boolean {
  const awaited = new Set([after]);
  for (const name of awaited) for (const rule of rules) if (rule.tool === name) awaited.add(rule.after);
  return awaited.has(tool);
}

export const prerequisite = defineGuard({
  id: 'prerequisite',
  title: 'Prerequisite',
  group: 'tools',
  optIn: true,
  stopReason: 'the agent skipped a step that must come first',
  catches: 'Work done out of order, such as a refund with no look at the order first.',
  costs: 'The first tool always runs, even when the model already knows its answer.',
  misfires: 'It sees that the first call worked, not whether its answer was a yes.',
  dial: CALLS_CAUGHT,
  example: { rules: [{ tool: 'issue_refund', after: 'get_order', same: 'id' }] },
  options: z.strictObject({
    rules: z.array(ruleSchema).max(200).default([]).meta({ title: 'Rules', description: 'A call must keep them all.' }),
    action: gateAction(),
  }),
  check({ rules }, tools) {
    if (rules.length === 0) return nothingToEnforce(['rules'], 'Add a rule');
    return rules.flatMap((rule, index) => {
      const { tool, after, same } = rule;
      const both = same ? tools.filter(({ name }) => name === tool || name === after) : [];
      const circle = {
        path: ['rules', index, 'after'],
        message: `makes ${tool} wait for itself, so it could never run`,
      };
      return [
        ...unknownTool(['rules', index, 'tool'], tool, tools),
        ...unknownTool(['rules', index, 'after'], after, tools),
        ...both.flatMap((each) => unknownArgument(['rules', index, 'same'], same ?? '', [each])),
        ...(waitsForItself(rule, rules) ? [circle] : []),
      ];
    });
  },
  suggest(tools) {
    const [strongest, ...others] = strongestFirst(tools);
    const first = others.find(({ sideEffect }) => sideEffect === 'read-only') ?? others.at(-1);
    return strongest && first && { rules: [{ tool: strongest.name, after: first.name }] };
  },
  watch({ rules }) {
    const watched = rules.map((rule) => ({ rule, met: false, subjects: new Set<string>() }));

    function judge(call: GatedCall): Objection | undefined {
      for (const { rule, met, subjects } of watched) {
        if (rule.tool !== call.tool) continue;
        const subject = subjectsOf(rule, call).find((each) => !subjects.has(each));
        if (met && subject === undefined) continue;
        const first = subject === undefined ? rule.after : `${rule.after} for "${clip(subject, 80)}"`;
        return {
          message: `${rule.tool} was called before ${first} had succeeded.`,
          advice: `call ${first} first and read its result. Only then may you make this call.`,
        };
      }
    }

    function takeResult(event: EventOf<'call-finished'>): undefined {
      if (event.outcome !== 'ok') return;
      for (const each of watched) {
        if (each.rule.after !== event.tool) continue;
        each.met = true;
        for (const subject of subjectsOf(each.rule, event)) each.subjects.add(subject);
      }
    }

    return gate(judge, {
      'run-started': ({ earlier = [] }) => {
        for (const event of earlier) if (event.type === 'call-finished') takeResult(event);
      },
      'call-finished': takeResult,
    });
  },
});
