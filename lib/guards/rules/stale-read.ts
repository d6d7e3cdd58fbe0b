import * as z from 'zod';
import { asText, type JsonObject } from '../../core/json';
import { actionOption } from '../action-option';
import { defineGuard } from '../guard';
import { journalOf } from '../loops/journal';
import { createMemory } from '../loops/memory';
import type { Observation } from '../loops/observer';
import { GRACE, withStep } from '../loops/patience';
import { verbOf } from '../loops/signs';
import { sample, tokensOf } from '../loops/tokens';

interface Write {
  tool: string;
  call: number;
  step: number;
  given: JsonObject;
}

/** The latest answer to one read, and the times that it should have changed and did not. */
interface Read {
  answer: string;
  call: number;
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
const namesIn = ({ question }: Observation) => question.leaves.filter((leaf) => leaf.length <= LONGEST_NAME);

function showsOldContent({ given }: Write, { event, question }: Observation, isUnchanged: boolean): boolean {
  const shown = event.text.toLowerCase();
  const isShown = (text: string) => tokensOf(text).every((token) => shown.includes(token));
  const written = Object.entries(given)
    .map(([name, value]) => ({ name, text: sample(asText(value), LONGEST_CONTENT) }))
    .filter(({ text }) => !question.leaves.includes(text));
  const missing = written.filter(({ name, text }) => !OLD_CONTENT.test(name) && !isShown(text));
  if (isUnchanged)
    return (
      missing.length > 0 ||
      written.some(
        ({ name, text }) =>
          OLD_CONTENT.test(name) &&
          event.text.includes(text) &&
          !written.some((other) => other.name !== name && other.text.includes(text)),
      )
    );
  return missing.some(({ name }) => NEW_CONTENT.test(name));
}

export const staleRead = defineGuard({
  id: 'stale-read',
  title: 'Stale read',
  group: 'loops',
  stopReason: 'the agent kept reading an old copy of what it had changed',
  catches: 'A read that still shows the old content after a write to the same thing has succeeded.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'A read that never shows the field that was written looks stale.',
  options: z.strictObject({ action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']) }),
  watch({ action }, run) {
    const journal = journalOf(run);
    const claim = journal.claimer(action);
    const writes = createMemory<Write>(500);
    const reads = createMemory<Read>();
    let most = 0;

    /** The latest write that named all that this read names. */
    function writeBehind(seen: Observation): Write | undefined {
      const [write, ...others] = namesIn(seen).map(writes.get);
      return write && others.every((other) => other === write) && verbOf(seen.event.tool) === 'read'
        ? write
        : undefined;
    }

    return {
      gauge: () => most,
      on: journal.follow((seen) => {
        const { tool, call, step, text, arguments: given } = seen.event;
        if (seen.write) {
          const write = { tool, call, step, given: given ?? {} };
          for (const name of namesIn(seen)) writes.set(name, write);
        }
        if (seen.write || seen.event.outcome !== 'ok' || text.length > LONGEST_READ) return;

        const known = reads.get(seen.question.key);
        const read = known?.answer === seen.answer ? known : { answer: seen.answer, call, stale: 0, steps: [] };
        reads.set(seen.question.key, read);
        const write = writeBehind(seen);
        // An answer that has changed since the write, or that says to wait, is not an old copy.
        if (!write || seen.patience > 1 || (known && read.call > write.call && read.stale === 0)) return;
        if (!showsOldContent(write, seen, read.call < write.call)) return;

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
      }),
    };
  },
});
