import assert from 'node:assert/strict';
import * as z from 'zod';
import { resultOf, SEARCH_TOOL } from '../workload';

/** Warm up on short runs, since a long one slows these loops down. Reins itself gets a shorter warm-up. */
const WARM_UP = { steps: 50, ms: 3000 };

export const { name, description } = SEARCH_TOOL;
export const schema = z.object({ query: z.string() });

/** What a loop's model and tool do, at no cost. */
export interface Script {
  steps: number;
  /** The model's next call, or undefined when it is time to answer. */
  nextCall(): { id: string; query: string } | undefined;
  search(): Promise<string>;
}

/** Sets an agent up, which is not timed, and gives what runs it to its answer. */
type Prepare = (script: Script) => () => Promise<unknown>;

export const ANSWER = 'Done.';

async function millisecondsFor(prepare: Prepare, steps: number): Promise<number> {
  let [turns, searches] = [0, 0];
  const run = prepare({
    steps,
    nextCall: () => (++turns < steps ? { id: `call-${turns}`, query: `late parcels ${turns}` } : undefined),
    search: async () => resultOf(1, ++searches),
  });
  const startedAt = performance.now();
  const answer = await run();
  const ms = performance.now() - startedAt;
  assert.deepEqual({ answer, turns, searches }, { answer: ANSWER, turns: steps, searches: steps - 1 });
  return ms;
}

/** Prints the microseconds that a step takes, in a run of as many steps as the command line says. */
export async function timeLoop(prepare: Prepare): Promise<void> {
  for (let warmed = 0; warmed < WARM_UP.ms; ) warmed += await millisecondsFor(prepare, WARM_UP.steps);
  const steps = Number(process.argv[2]);
  console.log(((await millisecondsFor(prepare, steps)) * 1000) / steps);
}
