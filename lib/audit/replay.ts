import type { RunEvent } from '../core/events';
import type { Firing } from '../core/firing';
import { emptyLedger, post } from '../core/ledger';
import type { CountTokens } from '../core/ports';
import type { Guard } from '../guards/guard';
import { journalOf } from '../guards/loops/journal';
import type { Tape } from '../guards/loops/tape';
import { type ActiveGuard, createMonitor } from '../guards/monitor';
import { repeat } from '../guards/rules/repeat';
import { spentUsd } from '../run/result';

/** What guards would have done to a recorded run, had the model ignored every nudge. */
interface Replay {
  /** By the index of the event that caused them. */
  fired: Map<number, Firing[]>;
  /** The stop of the run or, failing that, the first of a sub-agent. */
  stop?: Firing;
  /** In and out, of the model calls that would never have been made. */
  savedTokens: number;
  /** Null when one of those calls has no known price. */
  savedUsd: number | null;
}

export function replay(
  log: readonly RunEvent[],
  guards: readonly ActiveGuard[],
  countTokens: CountTokens,
  tape?: Tape,
): Replay {
  const monitor = createMonitor(guards, countTokens, tape);
  const fired = new Map<number, Firing[]>();
  const saved = emptyLedger();
  let stop: Firing | undefined;
  /** How many agents have to end before the guards look again. */
  let stoppedAgents = 0;

  for (const [index, event] of log.entries()) {
    if (stoppedAgents > 0)
      stoppedAgents += Number(event.type === 'agent-started') - Number(event.type === 'agent-ended');
    if (stoppedAgents > 0) {
      post(saved, event);
      continue;
    }
    const firings = monitor.push(event);
    if (firings.length === 0) continue;
    fired.set(index, firings);
    const stops = firings.filter(({ action }) => action === 'stop');
    const ofRun = stops.find(({ agent }) => agent === undefined);
    stop = ofRun ?? stop ?? stops[0];
    stoppedAgents = ofRun ? Infinity : Number(stops.length > 0 && event.type !== 'agent-ended');
  }
  return { fired, stop, savedTokens: saved.input + saved.output, savedUsd: spentUsd(saved) };
}

/** Finds nothing, and asks about every call all that a Loops guard could. */
const RECORDER: Guard = {
  ...repeat,
  watch(_options, run) {
    const journal = journalOf(run);
    return {
      on: { ...journal.follow('note', () => undefined), 'call-proposed': (event) => void journal.keyOf(event) },
    };
  },
};

export function recordTape(log: readonly RunEvent[], countTokens: CountTokens): Tape {
  const tape: Tape = { observations: new Map(), keys: new Map(), isComplete: false };
  const monitor = createMonitor([{ guard: RECORDER, options: { action: 'note' } }], countTokens, tape);
  for (const event of log) monitor.push(event);
  // A result's facts are most of a tape's memory, and only a failure's are read again.
  for (const { reading } of tape.observations.values()) if (!reading.isMiss) reading.facts = [];
  return { ...tape, isComplete: true };
}
