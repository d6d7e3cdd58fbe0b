import * as z from 'zod';
import { InputError } from '../core/errors';
import { LIMITS } from '../core/limits';
import type { Price } from '../core/money';
import { APIS } from '../core/providers';
import { ratesSchema } from '../core/schemas';
import { findPrice } from '../cost/prices';
import { type GuardSettings, guardsSchema, settingProblems } from '../guards/registry';
import { toolOfDeclared } from '../run/transcript';
import { readGuardsFile } from '../scenario/guards-file';
import { validate } from '../scenario/validation/validate';
import { parametersSchema, toolSchema } from '../tools/schema';
import type { MonitorOptions } from './types';

const { description, sideEffect, idempotent, costUsd, requires } = toolSchema.shape;

const declarationSchema = z
  .strictObject({
    name: z.string().min(1),
    description,
    parameters: parametersSchema.default({}),
    sideEffect: sideEffect.unwrap().optional(),
    idempotent,
    costUsd,
    requires,
  })
  .transform(({ requires, idempotent, ...tool }) =>
    toolOfDeclared({
      ...tool,
      ...(idempotent !== undefined && { idempotent }),
      ...(requires && { requires: [requires].flat() }),
    }),
  );

const historySchema = z.discriminatedUnion('role', [
  z.strictObject({ role: z.enum(['user', 'assistant']), text: z.string() }),
  z.strictObject({ role: z.literal('tool'), name: z.string(), arguments: z.unknown().optional(), result: z.unknown() }),
]);

const optionsSchema = z
  .strictObject({
    task: z.string(),
    history: z.array(historySchema).default([]),
    system: z.string().default(''),
    tools: z.array(declarationSchema).max(LIMITS.tools),
    guards: guardsSchema,
    model: z.string().min(1).optional(),
    provider: z.string().optional(),
    price: ratesSchema.optional(),
    api: z.enum(APIS).default('openai-compatible'),
    maxOutputTokens: z.int().min(1).or(z.literal(Infinity)).optional(),
  })
  .superRefine(({ guards, tools }, context) => {
    if (context.issues.length > 0) return;
    for (const { path, message } of settingProblems(guards, tools))
      context.addIssue({ code: 'custom', path: ['guards', ...path], message });
  });

type Settings = Omit<z.output<typeof optionsSchema>, 'price'> & { price: Price | null };

type Given = Omit<MonitorOptions, 'countTokens' | 'now' | 'onFiring' | 'onWarning'>;

const guardsOption = z.object({ guards: guardsSchema.prefault({}) });

export function readGuards(guards: MonitorOptions['guards']): GuardSettings {
  return validate(guardsOption, { guards: typeof guards === 'string' ? readGuardsFile(guards) : guards }).guards;
}

export async function readSettings(given: Given): Promise<Settings> {
  const settings = validate(optionsSchema, { ...given, guards: readGuards(given.guards) });
  const { model, provider } = settings;
  const price = settings.price ?? (model ? await findPrice({ id: model, hostName: provider }) : undefined) ?? null;
  if (price || !settings.guards.budget) return { ...settings, price };
  throw new InputError(
    `${model ? `No price is known for "${model}"` : 'No model is named'}, so the budget cannot be kept. Set price to ` +
      'its dollars per million tokens, such as { input: 2.5, output: 10 }, or switch the budget off.',
  );
}
