import * as z from 'zod';
import { asText, type JsonObject } from '../../core/json';
import { actionOption } from '../action-option';
import { defineGuard, type Finding } from '../guard';
import { GRACE, withStep } from '../loops/evidence';
import { journalOf } from '../loops/journal';
import { createMemory } from '../loops/memory';
import type { Reading } from '../loops/reading';
import { tokensOf } from '../loops/tokens';

interface Write {
  tool: string;
  call: number;
  step: number;
  given: JsonObject;
}

/** The latest answer to one read, and the times that it should have changed and did not. */
interface Read {
  answer: number;
  call: number;
  /** No other answer came before it. */
  isFirst: boolean;
  stale: number;
  steps: number[];
}

const OLD_CONTENT = /^(?:old|find|search|before)/i;
const NEW_CONTENT = /^(?:new|replace|content|text|body|value)/i;
const LONGEST_NAME = 300;
const LONGEST_CONTENT = 4000;
/** Past this, a part of the result may have been left out. */
const LONGEST_READ = 100_000;
/** The read may be followed by a test and another write before the next read. */
const STEPS_BETWEEN_READS = 3;

/** What an argument might name: a path, an id, a key. */
const namesIn = ({ question }: Reading) => question.leaves.filter((leaf) => leaf.length <= LONGEST_NAME);

function showsOldContent({ given }: Write, { event, question }: Reading, isUnchanged: boolean): boolean {
  const written = Object.entries(given)
    .map(([name, value]) => ({ name, text: asText(value).slice(0, LONGEST_CONTENT) }))
    .filter(({ text }) => !question.leaves.includes(text));
  const removed = written.filter(({ name }) => OLD_CONTENT.test(name));
  const added = written.filter((part) => !removed.includes(part));
  // Word by word, because a read may number its lines or escape them.
  const shown = event.text.toLowerCase();
  const missing = added.filter(({ text }) => !tokensOf(text).every((token) => shown.includes(token)));
  if (!isUnchanged) return missing.some(({ name }) => NEW_CONTENT.test(name));
  const lingers = (old: string) => event.text.includes(old) && !added.some(({ text }) => text.includes(old));
  return missing.length > 0 || removed.some(({ text }) => lingers(text));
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
  watch({ action }, run) {
    const journal = journalOf(run);
    const claim = journal.claimer(action);
    const writes = createMemory<Write>(500);
    const reads = createMemory<Read>();
    let most = 0;

    /** The latest write that named all that this read names. */
    function writeBehind(reading: Reading): Write | undefined {
      const [write, ...others] = namesIn(reading).map(writes.get);
      return others.every((other) => other?.call === write?.call) ? write : undefined;
    }

    function staleness(reading: Reading, isWaiting: boolean): Finding | undefined {
      const { event, question, answer } = reading;
      const { tool, call, step } = event;
      const known = reads.get(question.key);
      const read = known?.answer === answer ? known : { answer, call, isFirst: !known, stale: 0, steps: [] };
      reads.set(question.key, read);
      const write = writeBehind(reading);
      if (!write || isWaiting) return;
      const isUnchanged = read.call < write.call;
      // An answer that has changed since the write is no old copy.
      if (!(isUnchanged || read.isFirst) || !showsOldContent(write, reading, isUnchanged)) return;

      read.stale += 1;
      read.steps = withStep(read.steps.includes(write.step) ? read.steps : withStep(read.steps, write.step), step);
      most = Math.max(most, read.stale);
      claim(step + STEPS_BETWEEN_READS);
      if (read.stale > 1 && read.stale <= GRACE) return;
      return {
        key: read.call,
        message: `${tool} still shows the old content, although ${write.tool} changed it at step ${write.step}.`,
        advice: `Your ${write.tool} call succeeded, but ${tool} returned an old copy, perhaps from a cache. Do not write again. Check in another way, or stop and say so.`,
        value: read.stale,
        evidence: read.steps,
      };
    }

    return {
      gauge: () => most,
      on: journal.follow(action, ({ reading, patience }) => {
        const { tool, call, step, text, outcome, arguments: given } = reading.event;
        if (reading.wrote)
          for (const name of namesIn(reading)) writes.set(name, { tool, call, step, given: given ?? {} });
        const isRead =
          !reading.wrote && reading.question.verb === 'read' && outcome === 'ok' && text.length <= LONGEST_READ;
        return isRead ? staleness(reading, patience > 1) : undefined;
      }),
    };
  },
});
