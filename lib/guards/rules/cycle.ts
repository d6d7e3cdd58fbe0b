import * as z from 'zod';
import { clip, listOf, plural } from '../../core/format';
import { actionOption } from '../action-option';
import { defineGuard, type Finding } from '../guard';
import { journalOf } from '../loops/journal';
import { createMemory } from '../loops/memory';
import type { Observation } from '../loops/observer';
import { createPacing, GRACE, withStep } from '../loops/patience';

interface Move {
  key: string;
  tool: string;
  step: number;
}

/** A sequence that is coming round again: its moves so far match those `period` before them. */
interface Orbit {
  /** The place of the move that it began to repeat at. */
  start: number;
  period: number;
  matched: number;
  steps: number[];
}

/** Makes a tracker of the sequence, of any length, that the latest moves repeat. */
function createOrbits() {
  const moves: Move[] = [];
  const places = createMemory<number>();
  let orbit: Orbit | undefined;
  return (move: Move, isIdle: boolean): (Orbit & { round(): Move[] }) | undefined => {
    const place = moves.push(move) - 1;
    const earlier = places.get(move.key);
    places.set(move.key, place);
    if (!isIdle || earlier === undefined) orbit = undefined;
    else {
      if (!orbit || moves[place - orbit.period]?.key !== move.key) {
        orbit = { start: place, period: place - earlier, matched: 0, steps: [] };
      }
      orbit.matched += 1;
      orbit.steps = withStep(orbit.steps, move.step);
    }
    const period = orbit?.period ?? 0;
    return orbit && { ...orbit, round: () => moves.slice(-period) };
  };
}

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
    const follow = createOrbits();
    const isDue = createPacing();
    /** Writes that put back what another write had replaced, since the last progress. */
    let flips = { since: 0, count: 0, steps: [] as number[] };
    let lastWrite: Move | undefined;
    let most = 0;

    function undoing(move: Move, { write }: Observation): Finding | undefined {
      const replaced = lastWrite;
      if (write) lastWrite = move;
      if (write !== 'again' || !replaced || replaced.key === move.key) return;
      if (flips.since !== journal.lastProgress) flips = { since: journal.lastProgress, count: 0, steps: [] };
      flips.count += 1;
      flips.steps = withStep(flips.count === 1 ? [replaced.step] : flips.steps, move.step);
      // The first two edits are round one, and each two flips are another.
      const value = 1 + Math.floor(flips.count / 2);
      most = Math.max(most, value);
      if (value <= rounds + GRACE) claim(move.step + STEPS_BETWEEN_EDITS);
      if (value < rounds) return;
      const tools = listOf([...new Set([replaced.tool, move.tool])]);
      return {
        key: journal.lastProgress,
        message: `Edits with ${tools} undid each other for ${plural(value, 'round')}.`,
        advice: 'Your edits undo each other. Find one change that meets both needs, or stop and explain the conflict.',
        limit: rounds,
        value,
        evidence: flips.steps,
      };
    }

    function circling(move: Move, { waste }: Observation): Finding | undefined {
      const orbit = follow(move, waste === 1);
      // One call, over and over, is a repeat.
      if (!orbit || orbit.period === 1) return;
      const value = 1 + Math.floor(orbit.matched / orbit.period);
      most = Math.max(most, value);
      if (value < rounds) return;
      const tools = clip(
        orbit
          .round()
          .map(({ tool }) => tool)
          .join(' → '),
        200,
      );
      return {
        key: journal.lastProgress,
        message: `The same ${plural(orbit.period, 'call')} (${tools}) came round ${plural(value, 'time')} with the same results.`,
        advice: `You are going round in a circle: ${tools}. Act on what you already know, or stop and say what is missing.`,
        limit: rounds,
        value,
        evidence: orbit.steps,
      };
    }

    return {
      gauge: () => most,
      on: journal.follow((seen) => {
        const { tool, step } = seen.event;
        const move = { key: seen.write ? seen.question.key : seen.question.key + seen.answer, tool, step };
        const [undone, circled] = [undoing(move, seen), circling(move, seen)];
        const isEditing = flips.since === journal.lastProgress && flips.count > 0;
        const finding = isEditing ? undone : journal.isClaimed(step) ? undefined : circled;
        return finding && isDue(finding.key, step) ? finding : undefined;
      }),
    };
  },
});
