import * as z from 'zod';
import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { DocumentError } from '../formats/problems';
import { checkScenario } from '../formats/scenario';
import { validate } from '../formats/validate';
import { readDocument } from '../formats/yaml-document';
import type { ActiveGuard } from '../guards/monitor';
import { activeGuards, GUARDS, type GuardsInput, guardsSchema } from '../guards/registry';

/** A log may be of any length and cost, so only the Loops group has defaults that fit every one. */
const UNASKED = Object.fromEntries(GUARDS.flatMap(({ id, group }) => (group === 'loops' ? [] : [[id, false]])));

/** The guards of an audit: the Loops group, and any other that is named. */
export const withUnaskedOff = (named: GuardsInput): GuardsInput => ({ ...UNASKED, ...named });

/** Throws an `InputError` on a bad setting. */
export function auditGuards(named: GuardsInput = {}): ActiveGuard[] {
  return activeGuards(validate(guardsSchema, withUnaskedOff(named)));
}

const underGuards = z.strictObject({ version: z.literal(1).optional(), guards: guardsSchema.nullable() });

function namedIn(value: unknown): GuardsInput {
  if (!isJsonObject(value)) {
    throw new DocumentError([{ path: [], message: 'It must be a map of guards, such as "max-steps: { limit: 30 }".' }]);
  }
  if ('task' in value) return checkScenario(value).input.guards ?? {};
  const isWrapped = 'guards' in value;
  validate<unknown>(isWrapped ? underGuards : guardsSchema, value);
  return ((isWrapped ? value.guards : value) ?? {}) as GuardsInput;
}

/** Reads a map of guards, bare or under `guards:`, or a whole scenario. */
export function readAuditGuards(text: string): ActiveGuard[] {
  return auditGuards(readDocument(text, 'The guards file', LIMITS.scenarioBytes, namedIn));
}
