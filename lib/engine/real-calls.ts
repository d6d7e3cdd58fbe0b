import { type Call, type CallOutcome, didRun, type EventBody, type MadeCall, type RunEvent } from '../core/events';
import { sortedJson } from '../core/json';
import type { ToolOutcome } from '../core/ports';
import { type RunState, toolCost } from './state';

export type CallFinished = Extract<EventBody, { type: 'call-finished' }>;

type Outcome = Omit<ToolOutcome, 'outcome'> & { outcome: CallOutcome };

const INTERRUPTED = 'The run was interrupted during this call. It may or may not have done its work.';

/** The event for a call that a tool was given, with what the call cost. */
export function toolResult(state: RunState, { call, tool, arguments: given }: Call, outcome: Outcome): CallFinished {
  const cost = didRun(outcome.outcome) ? toolCost(state, tool) : 0;
  return { type: 'call-finished', call, tool, arguments: given, ...outcome, cost };
}

/** The results of the real calls that a reload or a crash cut off. Such a call is never made again. */
export function interruptedCalls(state: RunState): EventBody[] {
  const started = state.phase.is === 'acting' ? state.phase.calls.filter(({ gate }) => gate.is === 'started') : [];
  return started.map((call) => toolResult(state, call, { outcome: 'unknown', text: INTERRUPTED, ms: 0 }));
}

function realCallsIn(events: readonly RunEvent[]): MadeCall[] {
  const made = new Map<number, MadeCall>();
  for (const event of events) {
    if (event.type === 'call-started') {
      made.set(event.call, { tool: event.tool, arguments: event.arguments, outcome: 'unknown', text: INTERRUPTED });
    }
    const call = event.type === 'call-finished' && made.get(event.call);
    if (call) Object.assign(call, { outcome: event.outcome, text: event.text });
  }
  return [...made.values()].filter(({ outcome }) => didRun(outcome));
}

/**
 * The first `length` events of a log, to go on from. Cutting a log does not undo its real calls, so the prefix
 * remembers those that came after the cut, and answers the same call from the record. A call of one of the
 * `rewritten` tools is no longer the same call.
 */
export function cutLog(log: readonly RunEvent[], length: number, rewritten: readonly string[] = []): RunEvent[] {
  const later = realCallsIn(log.slice(length));
  return log.slice(0, length).map((event) => {
    if (event.type !== 'run-started' || (later.length === 0 && !event.madeBefore)) return event;
    const made = [...(event.madeBefore ?? []), ...later];
    return { ...event, madeBefore: made.filter(({ tool }) => !rewritten.includes(tool)) };
  });
}

const callSignature = (call: Omit<Call, 'call'>) => sortedJson([call.tool, call.arguments]);

export function bySignature(calls: readonly MadeCall[] = []): RunState['madeBefore'] {
  const grouped: RunState['madeBefore'] = new Map();
  for (const call of calls) {
    const signature = callSignature(call);
    const same = grouped.get(signature) ?? [];
    same.push(call);
    grouped.set(signature, same);
  }
  return grouped;
}

/** The recorded results that are left for this very call, the earliest first. */
export function recordedFor({ madeBefore }: RunState, call: Omit<Call, 'call'>): MadeCall[] {
  return madeBefore.get(callSignature(call)) ?? [];
}
