import type { CallOutcome, InputSize, ModelFailure, Purpose, RunEvent, SupportRole } from './events';
import type { JsonObject } from './json';
import type { AssistantMessage, Context } from './messages';
import type { Price, Usage } from './money';
import type { WorldChange } from './tool';

export type CountTokens = (text: string) => number;

/** The provider's usage for the latest call on this history, and how many messages that call sent. */
export interface Bill {
  usage: Usage;
  messages: number;
}

/**
 * Sizes the next request. Its work grows with the messages added since its last use, not with the history.
 * The engine allows for what was billed on other histories, so each history may have a measure of its own.
 */
export type Measure = (context: Context, lastBill: Bill | undefined) => InputSize;

export interface ModelRequest extends Context {
  step: number;
  purpose: Purpose;
  /** The name of the sub-agent that asks. */
  subAgent?: string;
  maxOutputTokens: number;
  /** The estimate, which is what a simulated model bills. */
  inputTokens: number;
}

export interface Delta {
  kind: 'text' | 'reasoning' | 'call';
  text: string;
}

export interface CallControls {
  signal: AbortSignal;
  /** The port answers by then, with a timeout if need be. May be infinite. */
  timeoutMs: number;
  onDelta?: (delta: Delta) => void;
}

interface Metered {
  /** Left out when the provider sent none. */
  usage?: Usage;
  /** The provider's own figure for this call, which outranks the price table. */
  reportedUsd?: number;
  /** How long it took, on the port's own clock. The engine has none. */
  ms: number;
}

export type ModelOutcome = Metered &
  (
    | { kind: 'reply'; message: AssistantMessage; cutOff: boolean }
    /** `accepted`: the provider may have started work, so the call may be billed. */
    | { kind: 'failure'; failure: ModelFailure; accepted: boolean; partialText?: string }
  );

export interface ModelPort {
  /** Its usage is a bill, not a simulation. */
  live: boolean;
  /** Sends one request, once. Failures are values: it never rejects and never retries. */
  call(request: ModelRequest, controls: CallControls): Promise<ModelOutcome>;
}

export interface SupportQuestion {
  role: SupportRole;
  system: string;
  /** User and assistant messages by turns. The first and the last are user messages. */
  messages: string[];
  /** Questions with one key get one reply. Left out: made from the whole question. */
  key?: string;
}

/** The model that plays users and tools, judges and proposes. */
export interface SupportPort {
  model: ModelPort;
  price: Price;
  maxOutputTokens: number;
  timeoutMs: number;
  measure(context: Context): InputSize;
  countTokens: CountTokens;
}

export interface ToolControls extends CallControls {
  /** The support model's reply. Let a rejection through: the engine ends the run, which can then be resumed. */
  askSupport?(question: SupportQuestion): Promise<string>;
}

export interface ToolRequest {
  step: number;
  call: number;
  tool: string;
  arguments: JsonObject;
}

export interface ToolOutcome {
  outcome: Exclude<CallOutcome, 'denied'>;
  text: string;
  ms: number;
  changes?: WorldChange[];
  response?: number;
  mayRepeat?: true;
  improvised?: true;
}

export interface ToolPort {
  /**
   * Rejects only when the run has gone on elsewhere. The port's state after a call equals its state after `restore` of
   * that call's event.
   */
  run(request: ToolRequest, controls: ToolControls): Promise<ToolOutcome>;
  /** Brings the port up to date with one event of a saved log. */
  restore(event: RunEvent): void;
  /** The run has ended, so connections can go. A later call makes them again. */
  close?(): void;
}

export interface Ports {
  model: ModelPort;
  tools: ToolPort;
  support?: SupportPort;
  measure: Measure;
  countTokens: CountTokens;
  /** Waits between retries. Ends early, without rejecting, when the signal aborts. */
  wait(ms: number, signal: AbortSignal): Promise<void>;
  /** Awaited before each turn, so that a long simulation does not freeze its thread. */
  yieldIfDue?(): Promise<void> | undefined;
  append(event: RunEvent): void;
}
