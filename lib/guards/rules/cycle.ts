import * as z from 'zod';
import { listOf, plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard, type Finding } from '../guard';
import { GRACE, withStep } from '../loops/evidence';
import { journalOf } from '../loops/journal';
import type { Observation } from '../loops/observer';
import { createOrbits, type Move } from '../loops/orbit';

/** Writes that put back what another write had replaced, with nothing gained in between. */
interface Flips {
  count: number;
  steps: number[];
}

const MOST_NAMED = 8;
/** An edit may be read back and tested before it is undone. */
const STEPS_BETWEEN_EDITS = 3;

export const cycle = defineGuard({
  id: 'cycle',
  title: 'Cycle',
  group: 'loops',
  stopReason: 'the agent was going round in circles',
  catches:
    'A sequence of calls, of any length, that comes round again with the same results; two edits that undo each other.',
  costs: 'A nudge adds a few tokens to every later step.',
  misfires: 'Watching several things in turn looks like a cycle when none of them changes or says to wait.',
  dial: { option: 'rounds', label: 'of', stops: [2, 3, 4, 5, 6, 8, 10] },
  example: { rounds: 3 },
  options: z.strictObject({
    rounds: z
      .int()
      .min(2)
      .default(2)
      .meta({ title: 'Rounds', description: 'How many times round the same sequence make a cycle.' }),
    action: actionOption(['note', 'nudge', 'ask', 'stop'], ['nudge', 'stop']),
  }),
  watch({ rounds, action }, run) {
    const journal = journalOf(run);
    const claim = journal.claimer(action);
    const orbits = createOrbits();
    let flips: Flips | undefined;
    /** The latest write, and the different one before it. */
    let writes: Move[] = [];
    /** Names the stretch of the run since it last gained or changed anything. */
    let stretch = 0;
    /** The step at which the guard first spoke in that stretch. */
    let spokenAt: number | undefined;
    let most = 0;

    function finding(value: number, evidence: number[], message: string, advice: string): Finding | undefined {
      most = Math.max(most, value);
      return value < rounds ? undefined : { key: stretch, message, advice, limit: rounds, value, evidence };
    }

    function undoing(move: Move, { write, reading }: Observation): Finding | undefined {
      const [replaced, restored] = writes;
      if (!write || replaced?.key === move.key) return;
      writes = replaced ? [move, replaced] : [move];
      if (write !== 'again' || !replaced || restored?.key !== move.key) return;
      flips = { count: (flips?.count ?? 0) + 1, steps: withStep(flips?.steps ?? [replaced.step], move.step) };
      // The first two edits are round one, and each two flips are another.
      const value = 1 + Math.floor(flips.count / 2);
      // What is only guessed to be an edit may be a note or a message, and is left open to the other guards.
      const isEdit = reading.isDeclared || reading.question.verb === 'write';
      if (isEdit && value <= rounds + GRACE) claim(move.step + STEPS_BETWEEN_EDITS);
      return finding(
        value,
        flips.steps,
        `Edits with ${listOf([...new Set([replaced.tool, move.tool])])} undid each other for ${plural(value, 'round')}.`,
        'Your edits undo each other. Find one change that meets both needs, or stop and explain the conflict.',
      );
    }

    function circling(move: Move, { waste }: Observation): Finding | undefined {
      const orbit = orbits.follow(move, waste >= 1);
      // One call, over and over, is a repeat.
      if (!orbit || orbit.period === 1 || orbit.matched < orbit.period) return;
      const value = 1 + Math.floor(orbit.matched / orbit.period);
      const tools = `${orbit.period > MOST_NAMED ? '… → ' : ''}${orbits.latest(Math.min(orbit.period, MOST_NAMED)).join(' → ')}`;
      return finding(
        value,
        orbit.steps,
        `The same ${plural(orbit.period, 'call')} (${tools}) came round ${plural(value, 'time')} with the same results.`,
        `You are going round in a circle: ${tools}. Act on what you already know, or stop and say what is missing.`,
      );
    }

    return {
      gauge: () => most,
      on: journal.follow(action, (seen) => {
        const { event, question, shape } = seen.reading;
        const { tool, step } = event;
        const now = journal.lastProgress + journal.changes;
        if (now !== stretch) [stretch, flips, spokenAt] = [now, undefined, undefined];
        // A write's receipt may differ each time, and so may any answer's ids.
        const move = { key: seen.write ? question.key : question.key + shape, tool, step };
        const [undone, circled] = [undoing(move, seen), circling(move, seen)];
        const found = flips || journal.isClaimed(step) ? undone : circled;
        if (!found || (spokenAt !== undefined && (step < spokenAt + GRACE || journal.isInDoubt()))) return;
        spokenAt ??= step;
        return found;
      }),
    };
  },
});
