import type { Result } from '../types';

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
