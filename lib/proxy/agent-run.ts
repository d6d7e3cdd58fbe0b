import { EventEmitter, once } from 'node:events';
import type { CallOutcome, InputSize, RunEvent } from '../core/events';
import type { ToolMessage } from '../core/messages';
import type { Price } from '../core/money';
import type { CountTokens } from '../core/ports';
import type { SideEffect, ToolSpec } from '../core/tool';
import { advance } from '../engine/advance';
import { stopFor } from '../engine/firings';
import { toolResult } from '../engine/real-calls';
import { openRun, type Run, type RunSetup, record } from '../engine/run';
import { openCalls, pendingEnding } from '../engine/state';
import { addUserMessage, answer, openWaits, type Wait } from '../engine/waits';
import type { ActiveGuard } from '../guards/monitor';
import { readResult } from '../library/calls';
import { createClock } from '../library/clock';
import { toEarlierEvent } from '../library/history';
import { UNUSED_PORTS } from '../library/ports';
import type { HistoryMessage } from '../library/types';
import { toolOfDeclared } from '../run/transcript';
import { fitFiring } from './guards';
import type { ClientHistory, Reading } from './history';

export interface RunRules {
  guards: readonly ActiveGuard[];
  levels: ReadonlyMap<string, SideEffect>;
  /** How long a question waits before it counts as a no. */
  askMs: number;
  onEvent(run: AgentRun, event: RunEvent): void;
  onWait(run: AgentRun, wait: Wait): void;
  /** Hears what a person should know, and no event says. */
  onWarning(message: string): void;
}

/** A request, as the run that it belongs to takes it in. */
export interface Turn extends Reading {
  model: string;
  price: Price;
  countTokens: CountTokens;
  /** Takes the client's key out of a text. */
  hide(text: string): string;
}

const NO_RESULT = 'The agent went on without a result for this call.';

function asChat({ messages, hide }: Turn): HistoryMessage[] {
  const inputs = new Map<string, string>();
  return messages.map((message) => {
    const text = hide(message.text);
    if (message.role === 'assistant') for (const { id, input } of message.calls) inputs.set(id, hide(input));
    if (message.role !== 'tool') return { role: message.role, text };
    const { name, callId, isError } = message;
    return { role: 'tool', name, arguments: inputs.get(callId) ?? '', result: isError ? new Error(text) : text };
  });
}

/** One conversation of the agent, as a run of the engine. The client makes the calls, and this records them. */
export class AgentRun {
  engine: Run;
  model: string;
  readonly clock;
  /** Set while a request of this run is under way. It aborts when the run is stopped or the client hangs up. */
  underWay?: AbortController;
  private size: InputSize;
  private repliedAt = 0;
  private readonly answers = new EventEmitter();

  constructor(
    readonly number: number,
    readonly history: ClientHistory,
    readonly rules: RunRules,
    turn: Turn,
  ) {
    const task = turn.hide(turn.messages.findLast(({ role }) => role === 'user')?.text ?? '');
    const earlier = turn.messages.length > 1 ? asChat(turn).map(toEarlierEvent) : undefined;
    const start = { system: turn.hide(turn.system), task, earlier, tools: this.declare(turn.tools), price: turn.price };
    this.model = turn.model;
    this.size = turn.size;
    const early: RunEvent[] = [];
    const setup = { ...start, guards: rules.guards, maxOutputTokens: 0, modelReport: false };
    this.engine = this.open(setup, turn.countTokens, [], (event) => early.push(event));
    this.engine.ports.append = (event) => rules.onEvent(this, event);
    this.clock = createClock(
      () => this.engine.state.at,
      () => performance.now(),
    );
    early.forEach(this.engine.ports.append);
  }

  private declare(tools: readonly ToolSpec[]) {
    return tools.map((tool) => toolOfDeclared({ ...tool, sideEffect: this.rules.levels.get(tool.name) }));
  }

  private open(setup: RunSetup, countTokens: CountTokens, log: RunEvent[], append: (event: RunEvent) => void): Run {
    const run = openRun(setup, { ...UNUSED_PORTS, countTokens, measure: () => ({ ...this.size }), append }, log);
    return { ...run, monitor: { ...run.monitor, push: (event) => run.monitor.push(event).map(fitFiring) } };
  }

  /** A hand-off brings another model or more tools. The guards learn of them as they do in a fork. */
  private follow({ model, price, tools: offered, countTokens }: Turn): void {
    const { setup, state, log, ports } = this.engine;
    const added = offered.filter(({ name }) => !state.tools.some((tool) => tool.name === name));
    if (added.length === 0 && model === this.model) return;
    const changes = [
      ...(model === this.model ? [] : [{ path: 'model.id', before: this.model, after: model }]),
      ...added.map(({ name }) => ({ path: `tools.${name}`, after: name })),
    ];
    const next = { system: setup.system, task: setup.task, tools: [...state.tools, ...this.declare(added)], price };
    record(this.engine, { type: 'run-forked', setup: next, changes, results: [] });
    this.engine = this.open({ ...setup, ...next }, countTokens, log, ports.append);
    // The engine would scale the next request by the last model's bill, which the client's history has already seen to.
    this.engine.state.billedRatio = 1;
    this.model = model;
  }

  /** Gives each call of the last reply its result: by its id or, where the client has changed the ids, by its place. */
  private takeResults({ added, hide }: Turn): void {
    const { state } = this.engine;
    const calls = openCalls(state);
    const latest = added.slice(added.findLastIndex(({ role }) => role === 'assistant') + 1);
    const results = latest.filter((message): message is ToolMessage => message.role === 'tool');
    const hasIds = results.some(({ callId }) => calls.some(({ id }) => id === callId));
    for (const call of calls) {
      const place = hasIds ? results.findIndex(({ callId }) => callId === call.id) : 0;
      const [result] = place === -1 ? [] : results.splice(place, 1);
      const read = result ? readResult(hide(result.text)) : { outcome: 'skipped' as CallOutcome, text: NO_RESULT };
      // Only the time that the calls took together is known.
      const ms = this.clock.sinceLastEvent();
      const outcome = result?.isError ? 'error' : read.outcome;
      record(this.engine, toolResult(state, call, { text: read.text, outcome, ms }), state.at + ms);
    }
  }

  /** Takes in a later request: the results and the user's words that it adds. False if the run is over instead. */
  async goOn(turn: Turn): Promise<boolean> {
    const { added, hide } = turn;
    const spoken = added.slice(added.findLastIndex(({ role }) => role !== 'user') + 1);
    const text = hide(spoken.map((message) => message.text).join('\n'));
    this.size = turn.size;
    if (this.engine.state.ended) {
      if (this.engine.state.ended.status !== 'answered' || !text) return false;
      this.clock.leaveOutWait(this.repliedAt);
    } else {
      this.takeResults(turn);
      do advance(this.engine);
      while (await this.ask());
      if (this.engine.state.ended) return this.isStopped;
    }
    if (text) addUserMessage(this.engine, text);
    this.follow(turn);
    return true;
  }

  /** Has the guards judge the latest reply and each of its calls, and waits for a person if one of them asks. */
  async judgeReply(): Promise<void> {
    const { state } = this.engine;
    while (state.guardQuestion && (await this.ask()));
    for (const { call, tool, arguments: given } of openCalls(state)) {
      if (!pendingEnding(state.agent)) record(this.engine, { type: 'call-proposed', call, tool, arguments: given });
    }
    while (await this.ask());
    if (pendingEnding(state.agent)) advance(this.engine);
    this.repliedAt = this.clock.now();
  }

  get waits(): Wait[] {
    // The engine would also wait on a tool named ask_user, which here is the agent's own to run.
    return this.underWay ? openWaits(this.engine.state).filter(({ kind }) => kind !== 'question') : [];
  }

  /** Waits for one answer from a person. False when nothing is being asked. */
  async ask(): Promise<boolean> {
    const [wait] = this.waits;
    const signal = this.underWay?.signal;
    if (!wait || !signal) return false;
    this.rules.onWait(this, wait);
    const askedAt = this.clock.now();
    const timer = setTimeout(() => this.answer(wait, false, 'Nobody answered in time.'), this.rules.askMs);
    await once(this.answers, 'answer', { signal }).catch(() => this.cancel(String(signal.reason)));
    clearTimeout(timer);
    this.clock.leaveOutWait(askedAt);
    return true;
  }

  /** A no stops the run, since the client cannot be told to do without one call. */
  answer(wait: Wait, approved: boolean, reason?: string): void {
    if (wait.kind !== 'approval') answer(this.engine, { kind: 'checkpoint', approved });
    else {
      answer(this.engine, { kind: 'approval', call: wait.call, approved, reason });
      const why = `The call of ${wait.tool} was not approved.${reason ? ` ${reason}` : ''}`;
      if (!approved) this.stop(wait.reasons[0]?.guard ?? 'approval', why);
    }
    this.answers.emit('answer');
  }

  /** For a stop that no guard of this one run can see coming. */
  stop(guard: string, message: string): void {
    const { state } = this.engine;
    stopFor(state, { guard, message, action: 'stop', step: state.steps, call: state.calls, evidence: [] });
    advance(this.engine);
  }

  cancel(reason: string): void {
    this.engine.state.agent.ending ??= { status: 'cancelled', reason };
    advance(this.engine);
  }

  /** Stops it now. A request that is under way settles its bill first. */
  interrupt(reason: string): void {
    if (this.underWay) this.underWay.abort(reason);
    else if (!this.engine.state.ended) this.cancel(reason);
  }

  get isStopped(): boolean {
    const status = this.engine.state.ended?.status;
    return status === 'stopped' || status === 'cancelled';
  }
}
