export const EXPERIMENT = {
  mostVariants: 26,
  mostCases: 10_000,
  mostRuns: 100_000,
  budgetUsd: 5,
  /** The name of the variant that changes nothing. */
  baseline: 'current',
} as const;
