export const EXPERIMENT = {
  mostVariants: 26,
  mostCases: 10_000,
  mostRuns: 100_000,
  budgetUsd: 5,
  /** The name of the variant that changes nothing. */
  baseline: 'current',
} as const;

export const PROPOSAL = {
  rounds: 4,
  mostRounds: 20,
  maxGrowth: 1.5,
  /** Unless `maxGrowth` is set, any text may grow to this many characters, so that a vague few words can be mended. */
  shortText: 400,
} as const;
