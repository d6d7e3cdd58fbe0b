import type { Firing } from '../core/firing';
import type { Rates, Usage } from '../core/money';
import type { Api } from '../core/providers';
import type { EndStatus, RunResult } from '../core/run-result';
import type { SideEffect, ToolSpec } from '../core/tool';
import type { GuardsInput } from '../guards/registry';

export type { Firing, Rates, SideEffect, Usage };

/** As under `guards` in a scenario file. A guard that is left out has its defaults, and `false` switches it off. */
export type Guards = GuardsInput;

/** What the guards know about a tool that the model does not. */
export interface ToolTraits {
  /** Left out: unknown, so `approval` does not ask. */
  sideEffect?: SideEffect;
  /** The same call can safely run twice. Left out: false, unless the tool is read-only. */
  idempotent?: boolean;
  /** Dollars for each call, which count toward the budget. */
  costUsd?: number;
  /** What the `permission` guard must have granted. */
  requires?: string | readonly string[];
}

export interface ToolDeclaration extends ToolTraits {
  name: string;
  description?: string;
  /** The JSON Schema of its arguments. Left out: any object. */
  parameters?: object;
}

/** A call that the monitor did not see being made. `result` is what it returned, or the `Error` that it threw. */
export interface MadeCall {
  name: string;
  arguments?: unknown;
  result: unknown;
}

export type HistoryMessage = { role: 'user' | 'assistant'; text: string } | ({ role: 'tool' } & MadeCall);

export interface MonitorOptions {
  /** The user's latest message. */
  task: string;
  /** The chat before it, oldest first, as the first request holds it. The guards then know what was done. */
  history?: readonly HistoryMessage[];
  /** The system prompt. */
  system?: string;
  /** Every tool that the model is offered. `valid-call` blocks a call of any other. */
  tools: readonly ToolDeclaration[];
  /** The settings, or the text of a guards file or a scenario file. */
  guards?: Guards | string;
  /** The provider's name for the model, which picks its price and tokenizer. */
  model?: string;
  /** Who serves it, such as `groq` or `bedrock`, where that decides its price. */
  provider?: string;
  /** Dollars per million tokens, in place of the price table. */
  price?: Rates;
  /**
   * The wire format: `openai-chat`, `openai-responses`, `anthropic` or `gemini`.
   * Left out: `openai-compatible`, for which the budget reserves the most.
   */
  api?: Api;
  /** The longest reply, which the budget may lower. `Infinity`: your loop can send a request with no cap. */
  maxOutputTokens?: number;
  /** In place of the bundled tokenizer, which is then never loaded. */
  countTokens?(text: string): number;
  /** Milliseconds. Left out: `performance.now`. */
  now?(): number;
  /** Hears of each firing of a guard. */
  onFiring?(firing: Firing): void;
  /** Hears of a guard that cannot do what you asked of it. Left out: `console.warn`, once for each message. */
  onWarning?(message: string): void;
}

/** Call the model. */
export interface Go {
  do: 'go';
  /** Send this cap with the request. The budget holds only if you do. It is `Infinity` only if yours was. */
  maxOutputTokens: number;
  /** Add this to the conversation first, as a user message. */
  nudge?: string;
  /** The time left until the deadline, if there is one. */
  timeoutMs?: number;
}

/** A person decides. No answer means no. */
export interface Ask<Next> {
  do: 'ask';
  guard: string;
  why: string;
  /** Gives what to do now. The time until this is called does not count toward the deadline. */
  answer(approved: boolean, reason?: string): Next;
}

/** The run is over. */
export interface Stop {
  do: 'stop';
  status: EndStatus;
  /** The guard that stopped it. */
  guard?: string;
  why?: string;
  /** The model's answer or, without one, a closing report on the findings, the failures and the gaps. */
  answer: string;
}

export type TurnVerdict = Go | Ask<TurnVerdict> | Stop;

/** Unless it is `run`, the tool does not run and the model gets `text` as the call's result. */
export type CallVerdict =
  | { do: 'run'; timeoutMs?: number }
  | (Ask<CallVerdict> & { text: string })
  /** `reply`: the tool is the monitor's own. `stop`: the next `beforeTurn` ends the run, and says why. */
  | { do: 'block' | 'reply' | 'stop'; text: string };

export interface ReplyCall {
  id: string;
  name: string;
  /** As the model wrote them, or already parsed. */
  arguments: unknown;
  /** Your own validator has passed the arguments, or found this `error`. `valid-call` then takes its word. */
  checked?: { error?: string };
}

export interface Reply {
  text?: string | null;
  reasoning?: string;
  calls?: readonly ReplyCall[];
  /** Left out, the monitor counts the tokens itself, and holds the rest of the most that the call could cost. */
  usage?: Usage;
  /** It ended at the output cap, so its calls do not run and its text is no answer. */
  cutOff?: boolean;
  /** Calls that the provider ran itself for this reply, such as a web search. They can back an answer. */
  providerCalls?: readonly MadeCall[];
  /** An earlier run paid for this reply, and only its calls are left to do. */
  isPaidFor?: boolean;
}

export interface Spent {
  /** Null when the model has no known price. */
  usd: number | null;
  /** The most that calls with no usage can have cost on top of that. The budget counts it. */
  heldUsd: number;
  inputTokens: number;
  outputTokens: number;
}

/** The fields of `reins run --json`. */
export interface Result extends Omit<RunResult, 'status'> {
  status: RunResult['status'] | 'running';
}

/** The guards of one run. */
export interface Monitor {
  /**
   * Before each model call, retries too. `added` is any text that your loop has put into the conversation itself.
   * `maxOutputTokens` replaces that option for this call.
   */
  beforeTurn(added?: string, maxOutputTokens?: number): TurnVerdict;
  /** `isAnswer`: the run is over. A reply without calls that is no answer was sent back, and the loop goes on. */
  afterReply(reply: Reply): { isAnswer: boolean };
  /** The model call failed. Unless it was `refused` with an HTTP error, the most that it could cost is held. */
  afterFailure(error: unknown, details?: { refused?: boolean; partialText?: string }): void;
  /** Before each call of the latest reply. */
  beforeCall(id: string): CallVerdict;
  /**
   * Takes what the tool returned, or the `Error` that it threw; a `TimeoutError` counts as a timeout.
   * Gives the text for the model, cut if it is too long.
   */
  afterCall(id: string, result: unknown, details?: { ms?: number }): string;
  result(): Result;
  readonly fired: readonly Firing[];
  readonly spent: Spent;
  /** Tools that the guards bring, such as `propose_plan`. Offer them to the model beside your own. */
  readonly tools: readonly ToolSpec[];
  /** What the guards that are on cannot do in your loop, a sentence each. */
  readonly gaps: readonly string[];
}
