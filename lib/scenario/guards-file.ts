import * as z from 'zod';
import { isJsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { SIDE_EFFECTS, type SideEffect, type Tool } from '../core/tool';
import { type GuardsInput, guardsSchema } from '../guards/registry';
import { toolsOf } from './agent-schema';
import { checkScenario } from './scenario';
import { DocumentError } from './validation/problems';
import { validate } from './validation/validate';
import { readDocument } from './yaml/document';

const levels = z.record(z.string(), z.enum(SIDE_EFFECTS));
const besideGuards = z.object({ tools: levels.nullish(), pricedAs: z.string().min(1).optional() });
const underGuards = z.strictObject({ version: z.literal(1).optional(), guards: guardsSchema.nullable() });

export interface LimitsFile {
  /** Checked, but as written. */
  guards: GuardsInput;
  /** Each tool's side-effect level, for the proxy: a request carries none. */
  tools: Record<string, SideEffect>;
  /** For an audit only: the model whose price stands in where a log names none that is known. */
  pricedAs?: string;
}

export function levelsOf(tools: readonly Tool[]): LimitsFile['tools'] {
  const known = tools.filter((tool) => !tool.sideEffectUnknown);
  return Object.fromEntries(known.map(({ name, sideEffect }) => [name, sideEffect]));
}

function limitsIn(value: unknown): LimitsFile {
  if (!isJsonObject(value)) {
    throw new DocumentError([{ path: [], message: 'It must be a map of guards, such as "max-steps: { limit: 30 }".' }]);
  }
  if ('task' in value) {
    const { input, scenario } = checkScenario(value);
    return { guards: input.guards ?? {}, tools: levelsOf(toolsOf(scenario)) };
  }
  const { tools: _levels, pricedAs: _pricedAs, ...rest } = value;
  const isWrapped = 'guards' in rest;
  validate<unknown>(isWrapped ? underGuards : guardsSchema, rest);
  const { tools, pricedAs } = validate(besideGuards, value);
  return { guards: ((isWrapped ? rest.guards : rest) ?? {}) as GuardsInput, tools: tools ?? {}, pricedAs };
}

/** A map of guards, bare or under `guards:`, with `tools:` and `pricedAs:` beside it; or a whole scenario. */
export function readLimitsFile(text: string): LimitsFile {
  return readDocument(text, 'The guards file', LIMITS.scenarioBytes, limitsIn);
}

export const readGuardsFile = (text: string): GuardsInput => readLimitsFile(text).guards;
