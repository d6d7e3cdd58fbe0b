import * as z from 'zod';
import { clip, formatCount } from '../../core/format';
import type { JsonObject } from '../../core/json';
import { numeric } from '../../core/schemas';
import { strongestFirst, type Tool } from '../../core/tool';
import { gateAction } from '../action-option';
import { argumentsOf } from '../arguments/names';
import { kindOf, valuesOf } from '../arguments/values';
import { commandBound } from '../bounds/command';
import { type Bound, compileGlob, textBound } from '../bounds/glob';
import { pathBound } from '../bounds/path';
import { daysIn, numberIn } from '../bounds/quantity';
import { CALLS_CAUGHT, gate, type Objection } from '../gate';
import { defineGuard, type SettingProblem } from '../guard';
import { argumentName, nothingToEnforce, toolName, unknownArgument, unknownTool } from '../setting-checks';

const globs = (title: string, description: string) =>
  z.array(z.string().min(1).max(500)).max(200).optional().meta({ title, description });

const ruleSchema = z.strictObject({
  tool: toolName('Tool', 'The tool that the rule is for.'),
  argument: argumentName().meta({
    title: 'Argument',
    description: 'Its argument, or a nested one such as `options.path`. Each item of a list is checked.',
  }),
  allow: globs(
    'Allow',
    'The value must match one of these patterns, such as `*@shop.example` or `src/**`. In a path, `*` stops at a slash and `**` does not.',
  ),
  deny: globs('Deny', 'Globs that the value must not match, in any case. They outrank `allow`.'),
  as: z.enum(['path', 'command', 'text']).optional().meta({
    title: 'Read as',
    description:
      "Left out: a command if the argument's name says so or a glob holds a space, and otherwise a path, which suits ids and addresses too. Choose `text` for prose.",
  }),
  min: numeric
    .optional()
    .meta({ title: 'Least', description: 'The least number, or the fewest days between two dates.' }),
  max: numeric
    .optional()
    .meta({ title: 'Most', description: 'The greatest number, or the most days between two dates.' }),
  until: argumentName().optional().meta({
    title: 'Until',
    description: 'The argument that ends a date span, when `argument` holds only its start.',
  }),
});

type Rule = z.output<typeof ruleSchema>;
type Breach = Pick<Objection, 'limit' | 'value'> & { shown: string; reason: string };

function boundOf(rule: Rule): Bound {
  const kind = kindOf(rule.argument);
  const isSpaced = [rule.allow, rule.deny].flat().some((glob) => glob?.includes(' '));
  const reading = rule.as ?? (kind === 'command' || (!kind && isSpaced) ? 'command' : 'path');
  return { path: pathBound, command: commandBound, text: textBound }[reading](rule);
}

function rangeBreach({ min = -Infinity, max = Infinity, until }: Rule, values: string[]): Breach | undefined {
  const span = values.join(' to ');
  const days = daysIn(span);
  for (const shown of until || days !== undefined ? [span] : values) {
    const value = until ? days : (days ?? numberIn(shown));
    if (value === undefined) return { shown, reason: until ? 'is not two dates like 2025-01-31' : 'is not a number' };
    if (value >= min && value <= max) continue;
    const [side, limit] = value < min ? ['below the least', min] : ['above the most', max];
    const spans = days === undefined ? '' : `spans ${formatCount(days)} days, which `;
    return {
      shown,
      reason: `${spans}is ${side} allowed, ${limit.toLocaleString('en-US')}`,
      limit: Number(limit),
      value: Number(value),
    };
  }
  return undefined;
}

function compile(rule: Rule): (given: JsonObject) => Breach | undefined {
  const { argument, until, allow, deny, min, max } = rule;
  const bound = (allow || deny) && boundOf(rule);
  return (given) => {
    const values = [argument, until].flatMap((name) => (name ? valuesOf(given, name).map(String) : []));
    if (values.length === 0) return undefined;
    // Check each address of a list apart, or one allowed address at the end would let the others through.
    const split = (value: string) => (kindOf(argument) === 'address' ? value.split(/[,;\s]+/).filter(Boolean) : value);
    for (const shown of values.flatMap(split)) {
      const reason = bound?.(shown);
      if (reason) return { shown, reason };
    }
    return (min ?? max) === undefined ? undefined : rangeBreach(rule, values);
  };
}

function isBroken(glob: string): boolean {
  try {
    compileGlob(glob);
    return false;
  } catch {
    return true;
  }
}

function problemsOf(rule: Rule, index: number, tools: readonly Tool[]): SettingProblem[] {
  const { tool, argument, until, allow, deny, min, max } = rule;
  const at = (...keys: (string | number)[]) => ['rules', index, ...keys];
  const named = tools.filter(({ name }) => name === tool);
  const problems = [
    ...unknownTool(at('tool'), tool, tools),
    ...unknownArgument(at('argument'), argument, named),
    ...(until ? unknownArgument(at('until'), until, named) : []),
  ];
  for (const list of ['allow', 'deny'] as const) {
    const broken = rule[list]?.findIndex(isBroken) ?? -1;
    if (broken >= 0) problems.push({ path: at(list, broken), message: 'is not a glob. Check its brackets and braces' });
  }
  const hasRange = (min ?? max) !== undefined;
  if (until && !hasRange) problems.push({ path: at('until'), message: 'needs min or max beside it, in days' });
  else if (!allow && !deny?.length && !hasRange)
    problems.push({ path: at(), message: 'needs allow, deny, min or max' });
  if ((min ?? -Infinity) > (max ?? Infinity)) problems.push({ path: at('min'), message: 'is above max' });
  return problems;
}

/** One rule to edit: for a command or path if there is one, on the tool that can do the most harm. */
function firstRule(tools: readonly Tool[]): JsonObject | undefined {
  const places = strongestFirst(tools).flatMap(({ name, parameters }) =>
    argumentsOf(parameters).names.map((argument) => ({ tool: name, argument })),
  );
  const command = places.find(({ argument }) => kindOf(argument) === 'command');
  const path = places.find(({ argument }) => kindOf(argument) === 'path');
  if (command) return { ...command, allow: ['ls *'] };
  if (path) return { ...path, deny: ['**/.env'] };
  return places[0] && { ...places[0], allow: ['*'] };
}

export const allowList = defineGuard({
  id: 'allow-list',
  title: 'Allow list',
  group: 'tools',
  optIn: true,
  stopReason: 'an argument left its bounds',
  catches:
    "A call with a value that you have not allowed, such as a stranger's address. Paths are resolved first, each command of a line is checked on its own, and numbers and date spans have a range.",
  costs:
    'You write the rules, and a blocked call takes a step. Under `allow`, a shell command may not use `$(…)` or `>`.',
  misfires:
    'It reads text, so it cannot see a symbolic link or what an allowed program does. For commands trust `allow`: `deny` misses other ways to do the same, and blocks a denied word used as an argument.',
  dial: CALLS_CAUGHT,
  example: {
    rules: [
      { tool: 'read_file', argument: 'path', allow: ['src/**'], deny: ['.env'] },
      { tool: 'issue_refund', argument: 'amount', max: 100 },
    ],
  },
  options: z.strictObject({
    rules: z.array(ruleSchema).max(200).default([]).meta({ title: 'Rules', description: 'A call must keep them all.' }),
    action: gateAction(),
  }),
  check({ rules }, tools) {
    if (rules.length === 0) return nothingToEnforce(['rules'], 'Add a rule');
    return rules.flatMap((rule, index) => problemsOf(rule, index, tools));
  },
  suggest(tools) {
    const rule = firstRule(tools);
    return rule && { rules: [rule] };
  },
  watch({ rules }) {
    const compiled = rules.map((rule) => ({ rule, breachOf: compile(rule) }));
    return gate(({ tool, arguments: given }) => {
      for (const { rule, breachOf } of compiled) {
        const breach = rule.tool === tool && given && breachOf(given);
        if (!breach) continue;
        const { shown, reason, ...figures } = breach;
        const fault = `"${clip(shown, 120)}" ${clip(reason, 240)}.`;
        const allowed = rule.allow?.length ? ` Allowed: ${clip(rule.allow.join(', '), 300)}.` : '';
        return {
          message: `The ${rule.argument} of ${tool} is out of bounds: ${fault}`,
          advice: `the ${rule.argument} ${fault}${allowed} Keep within these bounds, or tell the user what you need.`,
          ...figures,
        };
      }
    });
  },
});
