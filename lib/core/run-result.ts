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
  status: Status;
  stoppedBy: string | null;
  steps: number;
  /** The calls that ran. */
  toolCalls: number;
  answer: string;
  /** Why the run stopped or failed. */
  reason?: string;
  /** What was billed or counted. Null when the model has no known price. */
  costUsd: number | null;
  /** The most that calls with no bill can have cost on top of that. */
  heldUsd: number;
  tokens: { input: number; output: number };
  fired: Firing[];
  effects: Effect[];
}
