import * as z from 'zod';
import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { type GuardsInput, guardsSchema } from '../guards/registry';
import { checkScenario } from './scenario';
import { DocumentError } from './validation/problems';
import { validate } from './validation/validate';
import { readDocument } from './yaml/document';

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

/** The guards that a file names, checked but as written: a map of them, bare or under `guards:`, or a whole scenario. */
export function readGuardsFile(text: string): GuardsInput {
  return readDocument(text, 'The guards file', LIMITS.scenarioBytes, namedIn);
}
