export const DEFAULT_STEP_LIMIT = 15;

/** A default that grows with max steps, so that it never undercuts a longer run. `stepLimit` is Infinity when that is off. */
export function scaleToSteps(standard: number, stepLimit: number): number {
  return Math.max(standard, Math.ceil((standard * stepLimit) / DEFAULT_STEP_LIMIT));
}
