import type { RunEvent } from '../core/events';
import type { CountTokens } from '../core/ports';
import { type Observations, readingFrom } from '../guards/loops/recording';
import { createMonitor } from '../guards/monitor';
import { repeat } from '../guards/rules/repeat';

/** Reading calls is most of the Loops guards' work, so a run that is judged under many settings is read once. */
export function recordTape(log: readonly RunEvent[], countTokens: CountTokens): Observations {
  const tape: Observations = new Map();
  const monitor = createMonitor(readingFrom(tape, [{ guard: repeat, options: repeat.options.parse({}) }]), countTokens);
  for (const event of log) monitor.push(event);
  // A result's lines are most of the memory, and only stage 2 reads them.
  for (const observation of tape.values()) observation.lines = [];
  return tape;
}
