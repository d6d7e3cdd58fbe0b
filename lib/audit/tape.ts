import type { RunEvent } from '../core/events';
import type { CountTokens } from '../core/ports';
import type { Guard } from '../guards/guard';
import { journalOf } from '../guards/loops/journal';
import type { Tape } from '../guards/loops/tape';
import { createMonitor } from '../guards/monitor';
import { repeat } from '../guards/rules/repeat';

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
