import { InputError } from '../core/errors';
import type { EventBody, EventOf } from '../core/events';
import { DEEPEST_NESTING, HAND_OFF, roleOf, toolsOffered } from '../core/roles';
import { type Agent, findCall, newAgent, type RunState, withoutVerdicts } from './state';

/** How often a hand-off that does not fit its schema is sent back. */
const HANDOFF_RETRIES = 2;

/** The part of `apply` that sets the caller aside and gives a sub-agent or a stage a clean context. */
export function applyAgentStart(state: RunState, event: EventOf<'agent-started'>): void {
  const { name, task, call } = event;
  const { agent, phase } = state;
  const isTooDeep = call === undefined ? agent.caller : agent.depth >= DEEPEST_NESTING;
  if (isTooDeep) throw new InputError(`The log starts "${name}" inside more agents than a run can hold.`);
  const role = roleOf(state.cast, event);
  state.agent = {
    ...newAgent(role.system, task, toolsOffered(state.tools, role)),
    number: ++state.agentsStarted,
    name,
    call,
    caller: { agent, phase: withoutVerdicts(phase) },
    depth: agent.depth + (call === undefined ? 0 : 1),
    logStart: state.events - 1,
  };
  state.phase = { is: 'between-turns' };
}

/** The part of `apply` that goes back to the caller. The last stage, or one that fell short, ends the run. */
export function applyAgentEnd(state: RunState, end: EventOf<'agent-ended'>): void {
  const { caller, call } = state.agent;
  if (!caller) return;
  Object.assign(state, caller, { failures: [], guardQuestion: undefined });
  if (call !== undefined) {
    const pending = findCall(state, call);
    if (pending) pending.gate = { is: 'handed-back', end };
    return;
  }
  const { status, answer, stoppedBy, reason } = end;
  const isLast = state.stageResults.push(answer) === state.cast.stages?.length;
  if (status === 'answered' && !isLast) return;
  // A stopped run's report covers all its stages.
  const isOwnAnswer = status === 'answered' || status === 'gave-up';
  state.agent.ending ??= { status, stoppedBy, reason, ...(isOwnAnswer && { answer }) };
}

export function refuseHandoff(agent: Agent): void {
  if (++agent.refusedHandoffs <= HANDOFF_RETRIES) return;
  const reason = `After ${agent.refusedHandoffs} tries it had made no ${HAND_OFF} call that fits the schema.`;
  agent.ending ??= { status: 'failed', reason };
}

/** The start of the stage that is due, if the run is between two. */
export function nextStage({ agent, cast, stageResults, task }: RunState): EventBody | undefined {
  const stage = agent.caller ? undefined : cast.stages?.[stageResults.length];
  if (!stage) return undefined;
  const before = cast.stages?.[stageResults.length - 1];
  const parts = [stage.task, `This is one stage of a larger task: ${task}`];
  if (before) parts.push(`The stage before, ${before.name}, came to this:\n${stageResults.at(-1)}`);
  return { type: 'agent-started', name: stage.name, task: parts.join('\n\n') };
}
