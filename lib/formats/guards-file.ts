import * as z from 'zod';
import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { type GuardSettings, guardsSchema } from '../guards/registry';
import { validate } from './validate';
import { readDocument } from './yaml-document';

const withGuards = z.object({ guards: guardsSchema.prefault({}) });

/** The `guards` of a guards file or a scenario, or a file that is that map alone. What is left out has its defaults. */
export function readGuardsFile(text: string): GuardSettings {
  return readDocument(text, 'The guards file', LIMITS.scenarioBytes, (value) =>
    isJsonObject(value) && ('guards' in value || 'task' in value)
      ? validate(withGuards, value).guards
      : validate(guardsSchema, value),
  );
}
