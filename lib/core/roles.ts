import type { JsonObject } from './json';
import type { Tool } from './tool';

/** What a sub-agent or a stage is given. */
export interface Role {
  name: string;
  system: string;
  /** The names of the tools that it is offered, other agents among them. */
  tools: string[];
  /** The JSON Schema of a sub-agent's result. */
  handoff?: JsonObject;
}

export interface Stage extends Role {
  task: string;
}

/** Who there is in a run besides the main agent. Each of `agents` is also a tool, of the same name. */
export interface Cast {
  agents?: Role[];
  stages?: Stage[];
  /** The names of the tools that the main agent is offered. Left out: all. */
  mainTools?: string[];
}

/** How many sub-agents may be at work one inside another. */
export const DEEPEST_NESTING = 4;

/** The tool through which a sub-agent with a hand-off schema returns its result. */
export const HAND_OFF = 'hand_off';

/** The call changes nothing itself: each call that the sub-agent makes passes the gates in its turn. */
export function agentTool(name: string, description: string): Tool {
  const task = { type: 'string', description: 'The whole task, with all that is needed: it sees nothing else.' };
  const parameters = { type: 'object', properties: { task }, required: ['task'] };
  return { name, description, parameters, sideEffect: 'read-only', idempotent: true, costUsd: 0 };
}

export function toolsOffered(all: Tool[], { tools, handoff }: Partial<Role>): Tool[] {
  const offered = tools ? all.filter(({ name }) => tools.includes(name)) : all;
  if (!handoff) return offered;
  const description = 'Return your result and end your work. Call this once, last, in place of an answer.';
  return [...offered, { ...agentTool(HAND_OFF, description), parameters: handoff, acknowledgement: 'Handed off.' }];
}

/** The role that an `agent-started` event begins. A sub-agent is started by a call, and a stage by none. */
export function roleOf({ agents, stages }: Cast, { name, call }: { name: string; call?: number }): Role {
  const role = (call === undefined ? stages : agents)?.find((each) => each.name === name);
  return role ?? { name, system: '', tools: [] };
}
