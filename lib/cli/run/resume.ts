import { InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import type { Tool } from '../../core/tool';
import { foldLog } from '../../engine/apply';
import { drive } from '../../engine/drive';
import type { Run } from '../../engine/run';
import { canResume, releaseHeld, resume } from '../../engine/waits';
import type { PreparedScenario } from '../../run/prepare';
import { toolsOf } from '../../scenario/agent-schema';

function withConfirmed(logged: Tool[], real: Tool[]): Tool[] {
  return [...new Map([...logged, ...real].map((tool) => [tool.name, tool])).values()];
}

/** A log can claim that anything was approved, so each call that had not started is judged and asked about afresh. */
function withoutOpenVerdicts(events: readonly RunEvent[]): RunEvent[] {
  const begun = new Set<number | undefined>([undefined]);
  const kept = events.toReversed().filter((event) => {
    if (!('call' in event)) return true;
    if (['call-started', 'call-finished', 'agent-started'].includes(event.type)) begun.add(event.call);
    return begun.has(event.call);
  });
  return kept.reverse();
}

/** Stop may have ended each agent that was at work before it ended the run. All those endings are undone. */
function lengthBeforeStop(events: readonly RunEvent[]): number {
  const lastWork = events.findLastIndex(({ type }) => type === 'model-called' || type === 'call-started');
  return events.findIndex((event, index) => index > lastWork && 'status' in event && event.status === 'cancelled');
}

/** The events to go on from. The price and the real tools are as the user confirmed, whatever the log claims. */
export function resumablePrefix(events: readonly RunEvent[], { scenario, price }: PreparedScenario): RunEvent[] {
  const real = toolsOf(scenario).filter((tool) => tool.real);
  const confirmed = ({ tools }: { tools: Tool[] }) => ({ price, tools: withConfirmed(tools, real) });
  const prefix = (real.length > 0 ? withoutOpenVerdicts(events) : events).map((event) => {
    if (event.type === 'run-forked') return { ...event, setup: { ...event.setup, ...confirmed(event.setup) } };
    return event.type === 'run-started' ? { ...event, ...confirmed(event) } : event;
  });
  const last = prefix.at(-1);
  if (last?.type === 'run-ended' && last.status === 'cancelled') prefix.length = lengthBeforeStop(prefix);
  else if (last?.type === 'run-ended' && last.status !== 'failed' && !canResume(foldLog(prefix))) {
    throw new InputError(`This run ended as "${last.status}". Only a failed or interrupted one can be resumed.`);
  }
  // A call that was sized and never sent is sized again.
  while (prefix.at(-1)?.type === 'turn-wanted') prefix.pop();
  return prefix;
}

/** Logs a call that was cut off in mid-reply, and clears the failure so that it is tried again. */
export async function continueRun(run: Run, releasesHeld = false): Promise<void> {
  await drive(run, { shouldPause: () => true });
  if (run.state.ended && !canResume(run.state)) return;
  if (releasesHeld) releaseHeld(run);
  else if (run.state.ended) resume(run);
}
