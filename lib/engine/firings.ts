import type { RunEvent } from '../core/events';
import { type Firing, strongest } from '../core/firing';
import { withoutPhrases } from './discard';
import { findAgent, type Gate, type RunState, toolNamed } from './state';

const NUDGE = '[Guardrail]';

/** The part of `apply` for what firings do to an agent. `gateAfter` has what they do to one call. */
export function applyFirings(state: RunState, event: RunEvent, fired: Firing[]): void {
  const { agent } = state;
  for (const firing of fired) {
    const { action, advice, message, rewrite, crashed } = firing;
    if (crashed) findAgent(agent).ending = { status: 'failed', reason: message };
    else if (action === 'stop') stopFor(state, firing);
    else if (action === 'nudge') agent.notices.push(`${NUDGE} ${advice ?? message}`);
    else if (rewrite?.kind === 'compact') agent.compaction = { keep: rewrite.keep, askModel: rewrite.by === 'model' };
    else if (rewrite?.kind === 'board') {
      agent.board = rewrite.text;
      if (rewrite.discard.length === 0) continue;
      const isNote = (tool: string) => toolNamed(agent, tool)?.acknowledgement !== undefined;
      agent.history = withoutPhrases(agent.history, rewrite.discard, isNote);
      agent.lastBill = undefined;
    }
  }
  const winner = strongest(fired);
  const isAboutCall = event.type === 'call-proposed' || event.type === 'call-edited';
  if (winner?.action === 'ask' && !isAboutCall) state.guardQuestion = winner;
}

/** Only the first stop counts. It replaces an answer that has not ended the run yet. */
export function stopFor(state: RunState, { guard, message, agent: owner, byHeld }: Firing): void {
  const agent = findAgent(state.agent, owner);
  if (agent.ending && agent.ending.status !== 'answered') return;
  agent.ending = { status: 'stopped', stoppedBy: guard, reason: message, ...(byHeld && !owner && { byHeld }) };
}

export function gateAfter(fired: Firing[] = []): Gate | undefined {
  const winner = strongest(fired);
  if (winner?.action === 'block') return { is: 'shut', outcome: 'blocked', reason: winner.advice ?? winner.message };
  if (winner?.action === 'ask') return { is: 'asking', reasons: fired.filter(({ action }) => action === 'ask') };
  return undefined;
}
