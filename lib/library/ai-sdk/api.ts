import type { LanguageModel, StopCondition, ToolSet } from 'ai';
import type { Firing, Guards, Rates, Result, ToolTraits } from '../types';

export interface ApprovalRequest {
  guard: string;
  why: string;
  /** Left out: the question is whether the run may go on. */
  call?: { id: string; tool: string; arguments: unknown };
}

export interface GuardOptions<Tools extends ToolSet> {
  /** A model object, such as `openai('gpt-4o')` or `gateway('openai/gpt-4o')`. */
  model: LanguageModel;
  tools?: Tools;
  /** For each tool, its side-effect level, or that with more. Left out: unknown. */
  traits?: { [Name in keyof NoInfer<Tools>]?: ToolTraits['sideEffect'] | ToolTraits };
  /** The settings, or the text of a guards file or a scenario file. */
  guards?: Guards | string;
  /** Dollars per million tokens, in place of the price table. */
  price?: Rates;
  /** Asks a person. Only `true` is a yes, and a string is the reason for a no. Left out, every answer is no. */
  approve?(request: ApprovalRequest): boolean | string | PromiseLike<boolean | string>;
  onFiring?(firing: Firing): void;
  /** Your own conditions for ending the loop, as the SDK takes them. Left out, it goes on until the model answers. */
  stopWhen?: StopCondition<NoInfer<Tools>> | StopCondition<NoInfer<Tools>>[];
  /** Hears how the run ended: by an answer, a guard, a `stopWhen`, an abort, an error, or a call that waits. */
  onEnd?(result: Result): void;
  /** Hears of a guard that cannot do what you asked of it. Left out: `console.warn`, once for each message. */
  onWarning?(message: string): void;
}

export interface Guarded<Tools extends ToolSet> {
  /** Spread these into one call of `generateText` or `streamText`, or return them from an agent's `prepareCall`. */
  settings: { model: Exclude<LanguageModel, string>; tools: Tools; stopWhen(loop: object): Promise<boolean> };
  /** The run so far. Undefined until the SDK has started it. */
  result(): Result | undefined;
}

/** A guard ended a run whose last step had to be an object or a tool call, and so could not be the closing report. */
export class GuardStopError extends Error {
  override name = 'GuardStopError';
  /** Null when the agent gave up, or its model kept failing. */
  readonly guard: string | null;
  /** The closing report: the findings, the failures and the gaps. */
  readonly report: string;

  constructor(readonly result: Result) {
    const { stoppedBy, status, reason, answer } = result;
    super(
      `${stoppedBy ? `The ${stoppedBy} guard stopped the run` : `The run ended as ${status}`}: ${reason ?? answer}`,
    );
    this.guard = stoppedBy;
    this.report = answer;
  }
}
