import * as z from 'zod';
import type { Tool } from '../core/tool';
import type { Guard, SettingProblem } from './guard';
import type { ActiveGuard } from './monitor';
import { allowList } from './rules/allow-list';
import { approval } from './rules/approval';
import { budget } from './rules/budget';
import { compact } from './rules/compact';
import { cycle } from './rules/cycle';
import { deadline } from './rules/deadline';
import { duplicateEffect } from './rules/duplicate-effect';
import { failure } from './rules/failure';
import { groundedArgs } from './rules/grounded-args';
import { maxSteps } from './rules/max-steps';
import { noProgress } from './rules/no-progress';
import { permission } from './rules/permission';
import { planFirst } from './rules/plan-first';
import { prerequisite } from './rules/prerequisite';
import { repeat } from './rules/repeat';
import { spendRate } from './rules/spend-rate';
import { staleRead } from './rules/stale-read';
import { taskBoard } from './rules/task-board';
import { toolQuota } from './rules/tool-quota';
import { truncate } from './rules/truncate';
import { validCall } from './rules/valid-call';
import { verifyAnswer } from './rules/verify-answer';
import { writeConflict } from './rules/write-conflict';

/** The order breaks ties between equally strong actions. */
const RULES = [
  maxSteps,
  budget,
  deadline,
  spendRate,
  toolQuota,
  repeat,
  cycle,
  noProgress,
  failure,
  staleRead,
  validCall,
  approval,
  allowList,
  permission,
  planFirst,
  prerequisite,
  duplicateEffect,
  groundedArgs,
  writeConflict,
  truncate,
  compact,
  taskBoard,
  verifyAnswer,
] as const;

export const GUARDS: readonly Guard[] = RULES;

type Rule = (typeof RULES)[number];

/** As a scenario gives them: `true` for the defaults, `false` for off. Left out is `true`, unless the guard is opt-in. */
export type GuardsInput = { [Each in Rule as Each['id']]?: boolean | z.input<Each['options']> };
export type GuardSettings = { [Each in Rule as Each['id']]: false | z.output<Each['options']> };
export type GuardId = keyof GuardSettings;

function settingSchema({ options, catches, optIn }: Guard) {
  const names = options instanceof z.ZodObject ? Object.keys(options.shape) : [];
  const error = `must be false, true or a map of its options (${names.join(', ')})`;
  const setting = z.union([z.literal(false), options], { error });
  return z
    .preprocess((value) => (value === true || value === null ? {} : value), setting)
    .prefault(optIn ? false : {})
    .describe(catches);
}

export const guardsSchema = z.strictObject(
  Object.fromEntries(GUARDS.map((guard) => [guard.id, settingSchema(guard)])),
) as unknown as z.ZodType<GuardSettings, GuardsInput>;

function ownSetting(value: unknown, { addIssue }: z.RefinementCtx): unknown {
  if (value === false) addIssue('a sub-agent cannot switch a guard off. Leave it out, or switch it off for the run');
  return value === true ? {} : value;
}

/** A sub-agent's own guards: only those that it names, and none that it could switch off. */
export const ownGuardsSchema = z.strictObject(
  Object.fromEntries(GUARDS.map(({ id, options }) => [id, z.preprocess(ownSetting, options).optional()])),
) as unknown as z.ZodType<Partial<GuardSettings>, GuardsInput>;

export function activeGuards(settings: Partial<GuardSettings>): ActiveGuard[] {
  return RULES.flatMap((guard) => {
    const options = settings[guard.id];
    return options ? [{ guard, options }] : [];
  });
}

/** Settings that name what does not exist, or that leave a guard nothing to enforce. Paths start at the guard's id. */
export function settingProblems(settings: Partial<GuardSettings>, tools: readonly Tool[]): SettingProblem[] {
  return activeGuards(settings).flatMap(({ guard, options }) =>
    (guard.check?.(options, tools) ?? []).map(({ path, message }) => ({ path: [guard.id, ...path], message })),
  );
}

export const ALL_OFF = Object.fromEntries(RULES.map(({ id }) => [id, false])) as Record<GuardId, false>;
