import { listOf } from '../../core/format';

/** Evidence names the latest steps only, so that a firing stays small however long the loop. */
const MOST_EVIDENCE = 10;

export function withStep(steps: readonly number[], step: number): number[] {
  return steps.at(-1) === step ? [...steps] : [...steps.slice(1 - MOST_EVIDENCE), step];
}

export function nameSteps(steps: readonly number[]): string {
  return `${steps.length === 1 ? 'Step' : 'Steps'} ${listOf(steps)}`;
}
