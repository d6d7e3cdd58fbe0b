import type { Firing } from './firing';
import type { JsonObject } from './json';
import type { SideEffect } from './tool';

export const END_STATUSES = ['answered', 'gave-up', 'stopped', 'failed', 'cancelled'] as const;
export type EndStatus = (typeof END_STATUSES)[number];

/** A run that waits for a person has not ended: it goes on when they answer. */
export const STATUSES = [...END_STATUSES, 'needs-input'] as const;
export type Status = (typeof STATUSES)[number];

export interface Effect {
  tool: string;
  sideEffect: SideEffect;
  arguments: JsonObject;
}

/** What a run came to. These names are public: `reins run --json` prints them. */
export interface RunResult {
  /** `answered`, `gave-up`, `stopped`, `needs-input`, `failed` or `cancelled`. */
  status: Status;
  /** The guard that stopped it. */
  stoppedBy: string | null;
  /** The model's turns. Retries, summaries and closing reports do not count. */
  steps: number;
  /** The calls that ran. */
  toolCalls: number;
  /** The answer, the question for the user, or the closing report. */
  answer: string;
  /** Why the run stopped or failed. */
  reason?: string;
  /** What was billed or counted. Null when the model has no known price. */
  costUsd: number | null;
  /** What the support model cost on top of that, if it was asked. */
  supportUsd?: number;
  /** The most that calls with no bill can have cost on top of that. */
  heldUsd: number;
  /** Billed or counted. Cached tokens count as `input`. */
  tokens: { input: number; output: number };
  /** Every firing of a guard, in order. */
  fired: Firing[];
  /** Each call that ran and is not read-only, as `{ tool, sideEffect, arguments }`. */
  effects: Effect[];
}
