import type { ScenarioInput } from '../lib/scenario/schema';
import { wanderer } from './wanderer';

export const STEPS = 10;
export const BASELINE_PASS_RATE = 0.5;
const CASES = 50;
const PAIRS = 60;
const CASE_COUNTS = [1, 4, 12, 60];

/** Two variants on 50 tasks, with the default guards. Each run is stopped after its tenth step. */
export function tenStepExperiment(runs: number): ScenarioInput {
  const base = wanderer(1, { 'max-steps': { limit: STEPS } });
  return {
    ...base,
    variants: [{ name: 'current' }, { name: 'brief', set: { system: 'Be brief.' } }],
    cases: Array.from({ length: CASES }, (_, index) => ({ task: `${base.task} Start with depot ${index}.` })),
    repeats: runs / 2 / CASES,
  };
}

/** A model that passes by chance. Each variant has a seed of its own, so their noise is independent. */
export function noisyExperiment(seed: number, secondPassRate: number): ScenarioInput {
  const cases = CASE_COUNTS[seed % CASE_COUNTS.length] ?? 1;
  const variant = (number: number, chance: number) => ({
    name: `variant ${number}`,
    set: {
      seed: 2 * seed + number,
      'model.rules': [
        { do: 'answer', say: 'Right.', chance },
        { do: 'answer', say: 'Wrong.', chance: 1 },
      ],
    },
  });
  return {
    task: 'Answer.',
    expect: { answerHas: ['Right'] },
    variants: [variant(0, BASELINE_PASS_RATE), variant(1, secondPassRate)],
    cases: Array.from({ length: cases }, () => ({})),
    repeats: PAIRS / cases,
  };
}
