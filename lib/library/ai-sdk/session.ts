import type { ToolSet } from 'ai';
import type { Ask, CallVerdict, Monitor, MonitorOptions, Result, TurnVerdict } from '../types';
import type { Edits } from './edits';
import { createOwner } from './owner';
import { readChat, textsBy } from './prompt';
import type { PromptMessage } from './sdk';
import { openStep, type Step, type StepCall } from './step';
import type { ApprovalRequest, GuardOptions } from './types';

interface Options extends Pick<GuardOptions<ToolSet>, 'approve' | 'onEnd'> {
  createMonitor(chat: Pick<MonitorOptions, 'system' | 'history'>): Promise<Monitor>;
}

/** How the SDK ended a run that no guard or answer had. */
type SdkEnding = Pick<Result, 'status'> & Partial<Result>;

/** One run of the SDK's loop: what its model and its tools share. */
export class Session {
  readonly owner = createOwner();
  monitor?: Monitor;
  step?: Step;
  /** Kept until a reply has seen them, since the SDK may have to send the request again. */
  edits?: Edits;
  /** Gives up the model call that is open, if one is. */
  failOpenTurn?: (error: unknown) => void;
  /** The SDK's loop has ended at least once, so a later request is no step of that loop. */
  hasPaused = false;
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

  /** Without `approve`, a yes that the SDK has taken for this very call answers the questions about it. */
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

  openStep(monitor: Monitor, reply: Parameters<typeof openStep>[1], calls: StepCall[]): Step {
    this.step = openStep(monitor, reply, calls, {
      answer: (...question) => this.answer(...question),
      replace: (id, text) => {
        this.edits = { ...this.edits, results: { ...this.edits?.results, [id]: text } };
      },
    });
    return this.step;
  }

  /** The SDK's loop is going on. After an end of the SDK's own, the same chat may still take the run up again. */
  goOn(signal: AbortSignal | undefined): void {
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
    this.hasPaused = true;
    this.#ending = ending;
    this.#stopListening?.();
    this.step?.abandon();
    const result = this.result();
    if (result) this.options.onEnd?.(result);
  }

  /** A `stopWhen` of the program's ends the run, unless a guard has stopped it in this same step. */
  stop(): void {
    if (this.monitor?.fired.some(({ action }) => action === 'stop')) {
      this.step?.close([]);
      this.monitor.beforeTurn();
    }
    this.end({ status: 'stopped', reason: 'Your stopWhen ended the run.' });
  }
}
