import { type JsonObject, stringifyJson } from '../../core/json';
import type { Message } from '../../core/messages';
import type { CountTokens } from '../../core/ports';
import type { ToolSpec } from '../../core/tool';

export type ToolChoice = 'auto' | 'none' | 'required' | 'named';

export interface OutputSchema {
  name: string;
  description: string;
  schema: JsonObject;
}

/** Settings of a request that change its bill. A run of Reins uses none of them. */
export interface RequestOptions {
  toolChoice?: ToolChoice;
  outputSchema?: OutputSchema;
  thinking?: 'manual' | 'adaptive';
  taskBudget?: boolean;
  /** The `name` of each message that has one. */
  speakers?: string[];
}

export interface Setup extends RequestOptions {
  /** In lower case. */
  model: string;
  host: string;
}

/** The tokens that an API's prompt template spends on each part of a request. */
export interface Framing {
  /** The system prompt, an output schema, and what every request costs. */
  opening(system: string, hasTools: boolean): number;
  /** One or more definitions, with the hidden prompt that explains them. */
  tools(tools: readonly ToolSpec[]): number;
  /** Without its reasoning. `turnCalls` is how many calls the model's latest turn made. */
  message(message: Message, turnCalls: number): number;
}

/** All that is known of how one model is billed. */
export interface Rules {
  frame(count: CountTokens): Framing;
  /** For the ceiling, where the request does not tell for sure which template applies. */
  frameAtMost?(count: CountTokens): Framing;
  /** Turns a count from our vocabulary into the likely count from the model's. */
  likely(count: CountTokens): CountTokens;
  /** Turns a count from our vocabulary into an upper bound on the model's. */
  most(count: CountTokens): CountTokens;
  /** Room in the ceiling for hidden prompts that come and go: in any request, and besides in one with tools. */
  slack: { always: number; withTools: number };
  /** Whether reasoning that is sent back within a turn is billed again. `sometimes` counts in the ceiling alone. */
  billsReasoning: 'never' | 'sometimes' | 'always';
}

/** The first entry whose pattern the model's id matches. */
export function findFamily<Value>(model: string, families: readonly (readonly [RegExp, Value])[]): Value | undefined {
  return families.find(([pattern]) => pattern.test(model))?.[1];
}

/** JSON with a space after each colon and comma, as Python writes it into prompt templates. */
export function spacedJson(value: unknown): string {
  return stringifyJson(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
}
