import type { EventOf } from './events';
import type { Tool } from './tool';

/** Who there is in a run besides the main agent. */
export type Cast = Pick<EventOf<'run-started'>, 'agents' | 'stages' | 'mainTools'>;
export type Role = NonNullable<Cast['agents']>[number];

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
