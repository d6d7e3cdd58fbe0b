import { formatList } from '../../core/format';

/** Evidence names the latest steps only, so that a firing stays small however long the loop. */
const MOST_EVIDENCE = 10;

export function withStep(steps: readonly number[], step: number): number[] {
  return steps.at(-1) === step ? [...steps] : [...steps.slice(1 - MOST_EVIDENCE), step];
}

/** `times` is how often the thing happened, which may be more than the evidence holds. */
export function nameSteps(steps: readonly number[], times: number): string {
  if (steps.length === MOST_EVIDENCE && times > MOST_EVIDENCE) return `${times} tries up to step ${steps.at(-1)}`;
  return `${steps.length === 1 ? 'Step' : 'Steps'} ${formatList(steps)}`;
}
