import type { ToolSet } from 'ai';
import type { Ask, CallVerdict, Monitor, MonitorOptions, Result, TurnVerdict } from '../types';
import type { ApprovalRequest, GuardOptions } from './api';
import type { Edits } from './edits';
import { createOwner } from './owner';
import { readChat, textsBy } from './prompt';
import type { PromptMessage } from './sdk';
import type { Step } from './step';

interface Options extends Pick<GuardOptions<ToolSet>, 'approve' | 'onEnd'> {
  createMonitor(chat: Pick<MonitorOptions, 'system' | 'history'>): Promise<Monitor>;
}

/** The ending of a run that the SDK ended, and not a guard or an answer. */
type SdkEnding = Pick<Result, 'status'> & Partial<Result>;

/** One run of the SDK's loop: what its model and its tools share. */
export class Session {
  /** Tells the chat that began the run from a second one that uses the same `guard()`. */
  readonly owner = createOwner();
  monitor?: Monitor;
  step?: Step;
  /** Nudges and cuts for the next request. Kept until it gets a reply, since the SDK may have to send the request again. */
  edits?: Edits;
  /** Gives up the model call that is open, if one is. */
  failOpenTurn?: (error: unknown) => void;
  #counted = new Set<string>();
  #ending?: SdkEnding;
  #hasEnded = false;
  #stopListening?: () => void;

  constructor(private readonly options: Options) {}

  async start(prompt: PromptMessage[]): Promise<Monitor> {
    if (this.monitor) return this.monitor;
    this.takeNew(textsBy(prompt, 'user', 'system'));
    this.monitor = await this.options.createMonitor(readChat(prompt));
    return this.monitor;
  }

  /** Those of the texts that the monitor has not counted, such as what a `prepareStep` has put in. */
  takeNew(texts: string[]): string {
    const added = texts.filter((text) => text && !this.#counted.has(text));
    for (const text of added) this.#counted.add(text);
    return added.join('\n');
  }

  addNudge(nudge: string | undefined): void {
    if (nudge) this.edits = { ...this.edits, nudge: [this.edits?.nudge, nudge].filter(Boolean).join('\n') };
  }

  /** Answers the guards' questions. Without `approve`, the SDK's own approval of this call counts as a yes. */
  async answer<Verdict extends TurnVerdict | CallVerdict>(
    given: Verdict,
    call?: ApprovalRequest['call'],
    isApproved = false,
  ) {
    const { approve } = this.options;
    let verdict = given;
    while (verdict.do === 'ask') {
      const { guard, why, answer } = verdict as Ask<Verdict>;
      const said = approve ? await approve({ guard, why, ...(call && { call }) }) : isApproved;
      verdict = answer(said === true, typeof said === 'string' ? said : undefined);
    }
    return verdict as Exclude<Verdict, { do: 'ask' }>;
  }

  /** The model is to read this text in place of the call's result. */
  replaceResult(id: string, text: string): void {
    this.edits = { ...this.edits, results: { ...this.edits?.results, [id]: text } };
  }

  /** The SDK's loop is running. If the SDK had ended the run, the same chat has now taken it up again. */
  markRunning(signal: AbortSignal | undefined): void {
    this.#ending = undefined;
    this.#hasEnded = false;
    this.#stopListening?.();
    const cancel = () => {
      this.failOpenTurn?.(signal?.reason);
      this.end({ status: 'cancelled', reason: 'The run was aborted.' });
    };
    signal?.addEventListener('abort', cancel);
    this.#stopListening = () => signal?.removeEventListener('abort', cancel);
    if (signal?.aborted) cancel();
  }

  result(): Result | undefined {
    this.step?.report();
    const result = this.monitor?.result();
    return result?.status === 'running' ? { ...result, ...this.#ending } : result;
  }

  end(ending?: SdkEnding): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#ending = ending;
    this.#stopListening?.();
    this.step?.abandon();
    const result = this.result();
    if (result) this.options.onEnd?.(result);
  }

  /** A guard has stopped the run, though the SDK may not know yet. */
  isStopped(): boolean {
    return !!this.monitor?.fired.some(({ action }) => action === 'stop');
  }

  endWaiting(): void {
    this.end({ status: 'needs-input', reason: 'A call waits for a person, or for your program.' });
  }

  /** A `stopWhen` of the program's ends the run. If a guard has stopped it in the same step, the guard is named. */
  endByStopWhen(reason = 'Your stopWhen ended the run.'): void {
    if (this.#hasEnded) return;
    if (this.isStopped()) {
      this.step?.close([]);
      // Asking for a turn makes the monitor carry out the stop.
      this.monitor?.beforeTurn();
    }
    this.end({ status: 'stopped', reason });
  }
}
