import type { Json, JsonObject } from './json';

/** From the mildest to the strongest. */
export const SIDE_EFFECTS = ['read-only', 'create', 'modify', 'destructive'] as const;
export type SideEffect = (typeof SIDE_EFFECTS)[number];

export function strengthOf(sideEffect: SideEffect): number {
  return SIDE_EFFECTS.indexOf(sideEffect);
}

/** All that a model is told about a tool. */
export interface ToolSpec {
  name: string;
  description: string;
  parameters: JsonObject;
}

/** What the guards know besides. */
export interface Tool extends ToolSpec {
  sideEffect: SideEffect;
  /** A log did not declare the level. It stands as read-only, so that no guard takes the tool for a dangerous one. */
  sideEffectUnknown?: true;
  idempotent: boolean;
  costUsd: number;
  /** The permissions that a run must be granted to call it. */
  requires?: string[];
  /** It really runs, so a call of it is never made again. */
  real?: true;
  /** On a tool that a guard brings: what the engine answers once a call has passed its gates. Nothing else runs. */
  acknowledgement?: string;
}

export function strongestFirst(tools: readonly Tool[]): Tool[] {
  return tools.toSorted((one, other) => strengthOf(other.sideEffect) - strengthOf(one.sideEffect));
}

/** Whether a scenario's tool is JavaScript or on an MCP server, and not simulated. */
export function isReal({ code, mcp }: { code?: string; mcp?: object }): boolean {
  return code !== undefined || mcp !== undefined;
}

/** One entry of the simulated world, changed by a call. No `before`: created. No `after`: deleted. */
export interface WorldChange {
  path: string;
  before?: Json;
  after?: Json;
}

function builtIn(name: string, description: string, argument: string, meaning: string): Tool {
  const properties = { [argument]: { type: 'string', description: meaning } };
  const parameters = { type: 'object', properties, required: [argument] };
  return { name, description, parameters, sideEffect: 'read-only', idempotent: true, costUsd: 0 };
}

export const ASK_USER = builtIn(
  'ask_user',
  'Ask the user for something that you need and cannot look up.',
  'question',
  'One clear question.',
);

export const GIVE_UP = builtIn(
  'give_up',
  'End the run when the task cannot be done. This is better than guessing or retrying.',
  'reason',
  'What you tried, what failed and what is missing.',
);

/** The engine answers these itself. */
export const BUILT_IN_TOOLS: readonly Tool[] = [ASK_USER, GIVE_UP];

export const isBuiltIn = (name: string | undefined): boolean => BUILT_IN_TOOLS.some((tool) => tool.name === name);

/** Built in or brought by a guard: it steers the run, and does none of its work. */
export function isHousekeeping(tool: Pick<Tool, 'name' | 'acknowledgement'> | undefined): boolean {
  return tool?.acknowledgement !== undefined || isBuiltIn(tool?.name);
}
