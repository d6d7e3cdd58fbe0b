import * as z from 'zod';
import type { Tool } from '../core/tool';
import type { Guard, SettingProblem } from './guard';
import type { ActiveGuard } from './monitor';
import { approval } from './rules/approval';
import { budget } from './rules/budget';
import { deadline } from './rules/deadline';
import { maxSteps } from './rules/max-steps';
import { noProgress } from './rules/no-progress';
import { repeat } from './rules/repeat';
import { validCall } from './rules/valid-call';

/** The order breaks ties between equally strong actions. */
const RULES = [maxSteps, budget, deadline, repeat, noProgress, validCall, approval] as const;

export const GUARDS: readonly Guard[] = RULES;

type Rule = (typeof RULES)[number];

/** As a scenario gives them: `true` for the defaults, `false` for off. Left out is `true`, unless the guard is opt-in. */
export type GuardsInput = { [Each in Rule as Each['id']]?: boolean | z.input<Each['options']> };
export type GuardSettings = { [Each in Rule as Each['id']]: false | z.output<Each['options']> };
export type GuardId = keyof GuardSettings;

function settingSchema({ options, catches, optIn }: Guard) {
  const setting = z.union([z.literal(false), options], { error: 'must be false, true or a map of options' });
  return z
    .preprocess((value) => (value === true || value === null ? {} : value), setting)
    .prefault(optIn ? false : {})
    .describe(catches);
}

export const guardsSchema = z.strictObject(
  Object.fromEntries(GUARDS.map((guard) => [guard.id, settingSchema(guard)])),
) as unknown as z.ZodType<GuardSettings, GuardsInput>;

export function activeGuards(settings: GuardSettings): ActiveGuard[] {
  return RULES.flatMap((guard) => {
    const options = settings[guard.id];
    return options ? [{ guard, options }] : [];
  });
}

/** Settings that name what does not exist, or that leave a guard nothing to enforce. Paths start at the guard's id. */
export function settingProblems(settings: GuardSettings, tools: readonly Tool[]): SettingProblem[] {
  return activeGuards(settings).flatMap(({ guard, options }) =>
    (guard.check?.(options, tools) ?? []).map(({ path, message }) => ({ path: [guard.id, ...path], message })),
  );
}

export const ALL_OFF = Object.fromEntries(RULES.map(({ id }) => [id, false])) as Record<GuardId, false>;
