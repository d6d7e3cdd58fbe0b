import type { Status } from '../core/events';
import type { Nanos } from '../core/money';

/**
 * What an experiment is made of. The first variant is the baseline. A `simulated` one runs on the mock. With `pretends`,
 * the agent itself costs no real money, though its support model may.
 */
export interface Design {
  variants: { name: string; simulated: boolean; pretends: boolean }[];
  cases: { name: string; tags: string[]; holdout: boolean }[];
  repeats: number;
}

/** Each counts from 0. */
interface RunPosition {
  variant: number;
  case: number;
  repeat: number;
}

/** The money of one run, finished or not. */
export interface Spending {
  /** Its place in the order of the runs. */
  index: number;
  cost: Nanos;
  /** The part of `cost` that went to the support model. */
  support?: Nanos;
  /** For calls that got no bill. */
  held?: Nanos;
  /** The same, once no budget counts it any longer. */
  released?: Nanos;
}

/** One run's score in an experiment, as it is stored. */
export interface Trial extends Spending {
  /** An error says nothing about the variant: the provider failed, or the experiment's budget ran out. */
  outcome: 'passed' | 'failed' | 'error';
  /** Left out when the run did not get to an end of its own. */
  status?: Status;
  steps: number;
  /** The improvised results that it paid for, which the other runs are given too. */
  improvised?: [key: string, text: string][];
  /** The guards that fired. */
  fired: string[];
  /** The first tool that the model asked for, and the first that the case expects. */
  picked?: string;
  expected?: string;
  /** The expectations that it missed, or the error. */
  reasons: string[];
  /**
   * An error that the run can go on from: once there is more budget, held money is released, or the provider answers.
   */
  awaits?: 'budget' | 'release' | 'provider';
  /** In a proposal: a failed run in short, for the proposer to read. */
  transcript?: string;
  /** In a proposal: the new texts by their paths, on the trial that stands for a question to the proposer. */
  rewrite?: Record<string, string>;
}

export const runsIn = ({ variants, cases, repeats }: Design): number => variants.length * cases.length * repeats;

/** Variants take turns, then cases, so that an experiment that is cut short is still a fair one. */
export function locateRun({ variants, cases }: Design, index: number): RunPosition {
  const round = Math.floor(index / variants.length);
  return { variant: index % variants.length, case: round % cases.length, repeat: Math.floor(round / cases.length) };
}

export interface Shard {
  /** From 1. */
  number: number;
  of: number;
}

/** The runs of one shard, or of all. Runs that are compared with each other stay together. */
export function runIndexes(design: Design, { number, of }: Shard = { number: 1, of: 1 }): number[] {
  const all = Array.from({ length: runsIn(design) }, (_, index) => index);
  return all.filter((index) => Math.floor(index / design.variants.length) % of === number - 1);
}
