import { type JsonObject, stringifyJson } from '../../../core/json';
import type { Memory } from '../memory/memory';
import type { MockRule } from '../schema';
import type { Line } from './phrases';

export interface PlannedCall {
  name: string;
  input: string;
}

/** One turn: calls, or a final text. */
export interface Action {
  calls?: PlannedCall[];
  text?: string;
  /** The text says that a part of the task was left undone. */
  gaveUp?: boolean;
  /** Reasoning to choose from, when the move's usual lines would not fit. */
  lines?: Line[];
}

/** Undefined when the move is not possible. The rule may give its own wording, or an exact call. */
export type MakeMove = (memory: Memory, rule?: Partial<MockRule>) => Action | undefined;

export const MOST_PARALLEL = 10;

export function callOf({ name }: { name: string }, args: JsonObject): PlannedCall {
  return { name, input: stringifyJson(args) };
}
