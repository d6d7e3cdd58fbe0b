import * as z from 'zod';
import { asText, type JsonObject } from '../../core/json';
import { WORDS } from '../../text/vocabulary';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { type LoopRule, type Suspicion, watchLoops } from '../loops/detector';
import { withStep } from '../loops/evidence';
import { createMemory } from '../loops/memory';
import { isFetching } from '../loops/normalise';
import { tokensIn } from '../loops/tokens';
import type { Observation } from '../loops/verdict';

interface Write {
  tool: string;
  call: number;
  step: number;
  given: JsonObject;
}

/** The latest result to one read, and the times that it should have changed and did not. */
interface Read {
  result: number;
  call: number;
  /** No other result came before it. */
  isFirst: boolean;
  stale: number;
  steps: number[];
}

const LONGEST_NAME = 300;
const LONGEST_CONTENT = 4000;
/** Past this, a part of the result may have been left out. */
const LONGEST_READ = 100_000;
/** The read may be followed by a test and another write before the next read. */
const STEPS_BETWEEN_READS = 3;

/** What an argument might name: a path, an id, a key. */
const namesIn = ({ inputs }: Observation) => inputs.filter((input) => input.length <= LONGEST_NAME);

function showsOldContent({ given }: Write, { event, inputs }: Observation, isUnchanged: boolean): boolean {
  const written = Object.entries(given)
    .map(([name, value]) => ({ name, text: asText(value).slice(0, LONGEST_CONTENT) }))
    .filter(({ text }) => !inputs.includes(text));
  const removed = written.filter(({ name }) => WORDS.calls.oldContent.test(name));
  const added = written.filter((part) => !removed.includes(part));
  // Word by word, because a read may number its lines or escape them.
  const shown = event.text.toLowerCase();
  const missing = added.filter(({ text }) => ![...tokensIn(text).values()].every((token) => shown.includes(token)));
  if (!isUnchanged) return missing.some(({ name }) => WORDS.calls.newContent.test(name));
  const lingers = (old: string) => event.text.includes(old) && !added.some(({ text }) => text.includes(old));
  return missing.length > 0 || removed.some(({ text }) => lingers(text));
}

function findStaleReads(): LoopRule {
  const writes = createMemory<Write>(500);
  const reads = createMemory<Read>();
  /** The latest stale read, which also explains the steps that follow it. */
  let latest: { suspicion: Suspicion; step: number } | undefined;
  let most = 0;

  /** The latest write that named all that this read names. */
  function writeBehind(call: Observation): Write | undefined {
    const [write, ...others] = namesIn(call).map(writes.get);
    return others.every((other) => other?.call === write?.call) ? write : undefined;
  }

  function checkRead(seen: Observation): Suspicion | undefined {
    const { key, result } = seen;
    const { tool, call, step } = seen.event;
    const known = reads.get(key);
    const read = known?.result === result ? known : { result, call, isFirst: !known, stale: 0, steps: [] };
    reads.set(key, read);
    const write = writeBehind(seen);
    if (!write) return undefined;
    const isUnchanged = read.call < write.call;
    // A result that has changed since the write is no old copy.
    if (!(isUnchanged || read.isFirst) || !showsOldContent(write, seen, isUnchanged)) return undefined;

    read.stale += 1;
    read.steps = withStep(read.steps.includes(write.step) ? read.steps : withStep(read.steps, write.step), step);
    most = Math.max(most, read.stale);
    const describe = () => ({
      key: read.call,
      message: `${tool} still shows the old content, although ${write.tool} changed it at step ${write.step}.`,
      advice: `Your ${write.tool} call succeeded, but ${tool} returned an old copy, perhaps from a cache. Do not write again. Check in another way, or stop and say so.`,
      value: read.stale,
      evidence: read.steps,
    });
    latest = { suspicion: { isDue: false, explainsStall: true, describe }, step };
    return { isDue: true, explainsStall: true, describe };
  }

  return {
    gauge: () => most,
    afterCall({ call: seen, patience }) {
      const { tool, call, step, text, outcome, arguments: given } = seen.event;
      if (seen.write && seen.tone !== 'failed') {
        for (const name of namesIn(seen)) writes.set(name, { tool, call, step, given: given ?? {} });
      }
      const isRead = !seen.write && isFetching(tool) && outcome === 'ok' && text.length <= LONGEST_READ;
      const found = isRead && patience === 1 ? checkRead(seen) : undefined;
      return found ?? (latest && step - latest.step <= STEPS_BETWEEN_READS ? latest.suspicion : undefined);
    },
  };
}

export const staleRead = defineGuard({
  id: 'stale-read',
  title: 'Stale read',
  group: 'loops',
  stopReason: 'the agent kept reading an old copy of what it had changed',
  catches: 'A read that still shows the old content after a write to the same thing has succeeded.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A read that never shows the field that was written looks stale.',
  example: { action: 'nudge' },
  options: z.strictObject({ action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']) }),
  watch: ({ action }, run) => watchLoops(run, 'stale-read', action, findStaleReads),
});
