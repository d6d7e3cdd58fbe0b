import { listOf } from '../../core/format';

/** After a loop guard's first word, the model gets this many tries to change course before the next rung. */
export const GRACE = 2;

/** Evidence names the latest steps only, so that a firing stays small however long the loop. */
const MOST_EVIDENCE = 10;

export function withStep(steps: readonly number[], step: number): number[] {
  return steps.at(-1) === step ? [...steps] : [...steps.slice(1 - MOST_EVIDENCE), step];
}

export function stepsBetween(first: number, last: number): number[] {
  const shown = Math.min(last - first + 1, MOST_EVIDENCE);
  return Array.from({ length: shown }, (_, index) => last - shown + 1 + index);
}

export function nameSteps(steps: readonly number[]): string {
  return `${steps.length === 1 ? 'Step' : 'Steps'} ${listOf(steps)}`;
}

/** Makes a test of whether a guard may speak about a condition: at once when it is new, and again after `grace` steps unless held. */
export function createPacing(grace = GRACE): (key: string | number, step: number, isHeld?: boolean) => boolean {
  let first: { key: string | number; step: number } | undefined;
  return (key, step, isHeld) => {
    if (first?.key === key) return !isHeld && step >= first.step + grace;
    first = { key, step };
    return true;
  };
}
