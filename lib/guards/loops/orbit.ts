import { withStep } from './evidence';
import { createMemory } from './memory';

export interface Move {
  /** The same for the same call with the same result. */
  key: number;
  tool: string;
  step: number;
}

/** A sequence that is coming round again: each of the latest `matched` moves equals the one `period` before it. */
interface Orbit {
  period: number;
  matched: number;
  steps: number[];
}

/** Finds the sequence, of any length, that a run's latest moves repeat, in constant time for each. */
export function createOrbits() {
  const moves: Move[] = [];
  const places = createMemory<number>();
  let orbit: Orbit | undefined;
  return {
    /** A move that was of some use ends the orbit. */
    follow(move: Move, isWasted: boolean): Orbit | undefined {
      const place = moves.push(move) - 1;
      const earlier = places.get(move.key);
      places.set(move.key, place);
      if (!isWasted || earlier === undefined) orbit = undefined;
      else if (orbit && moves[place - orbit.period]?.key === move.key) {
        orbit = { ...orbit, matched: orbit.matched + 1, steps: withStep(orbit.steps, move.step) };
      } else orbit = { period: place - earlier, matched: 1, steps: [move.step] };
      return orbit;
    },
    /** The tools of the latest moves. */
    latest: (count: number): string[] => moves.slice(-count).map(({ tool }) => tool),
  };
}
