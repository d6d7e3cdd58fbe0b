import type { Firing } from './firing';
import type { JsonObject } from './json';
import type { AssistantMessage } from './messages';
import type { Nanos, Price, Usage } from './money';
import type { Cast } from './roles';
import type { Tool, WorldChange } from './tool';

export const END_STATUSES = ['answered', 'gave-up', 'stopped', 'failed', 'cancelled'] as const;
export type EndStatus = (typeof END_STATUSES)[number];

/** A run that waits for a person has not ended: it goes on when they answer. */
export const STATUSES = [...END_STATUSES, 'needs-input'] as const;
export type Status = (typeof STATUSES)[number];

/** Why the model is called. Only a `step` counts as one. */
export const PURPOSES = ['step', 'report', 'summary'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** The input of a call that is not sent yet. The estimate is the sum of the three parts; no bill passes `ceiling`. */
export interface InputSize {
  prompt: number;
  tools: number;
  history: number;
  ceiling: number;
}

export const estimatedTokens = (size: Omit<InputSize, 'ceiling'>): number => size.prompt + size.tools + size.history;

/** `billed` by the provider, `estimated` by the tokenizer, or the whole of what was `reserved` when no bill came. */
export const CHARGE_BASES = ['billed', 'estimated', 'reserved'] as const;

export interface Charge {
  usage: Usage;
  /** Null when the model has no known price. */
  cost: Nanos | null;
  basis: (typeof CHARGE_BASES)[number];
  /** Of a reservation, the part that our own count of a whole reply accounts for. The rest is held, not spent. */
  counted?: Pick<Charge, 'usage' | 'cost'>;
  /** Our own count of the input, given only when the bill is far under it. */
  sentInput?: number;
}

export const FAILURE_CAUSES = [
  'bad-key',
  'browser-barred',
  'cors',
  'unreachable',
  'unknown-model',
  'bad-request',
  'context-too-long',
  'quota',
  'rate-limit',
  'server',
  'broken-stream',
  'timeout',
  'cancelled',
  'interrupted',
] as const;

export interface ModelFailure {
  cause: (typeof FAILURE_CAUSES)[number];
  /** What went wrong and what to do about it. Never holds a key. */
  message: string;
  /** Sending the same request again could work. */
  retryable: boolean;
  retryAfterMs?: number;
}

/** `unknown`: a real call was cut off, and may or may not have done its work. */
const RAN_OUTCOMES = ['ok', 'error', 'timeout', 'unknown'] as const;
export const CALL_OUTCOMES = [...RAN_OUTCOMES, 'blocked', 'denied', 'skipped'] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

/** No answer came, so the call may have worked. */
export function isUnanswered(outcome: CallOutcome): boolean {
  return outcome === 'timeout' || outcome === 'unknown';
}

export function didRun(outcome: CallOutcome): boolean {
  return outcome === 'ok' || outcome === 'error' || isUnanswered(outcome);
}

/** A call as the guards see it. */
export interface Call {
  /** Counts the run's calls from 1. */
  call: number;
  tool: string;
  /** Null when the model's arguments were not a JSON object. */
  arguments: JsonObject | null;
  /** In the library: the tool's own validator has passed the arguments, or found this error. */
  checked?: { error?: string };
}

/** A real call that the run which this one was forked from had already made. */
export interface MadeCall extends Omit<Call, 'call'> {
  outcome: CallOutcome;
  text: string;
}

/** What stands in for old turns, a line for each thing. Every list is bounded. */
export interface Summary {
  /** The first and the last step that it covers. */
  from: number;
  to: number;
  /** Who wrote `known`. The other lists always come from the record. */
  by: 'log' | 'model';
  known: string[];
  /** Calls that changed something, and what the user said when asked. */
  done: string[];
  failed: string[];
  /** How many lines of `done` and `failed` no longer fit. */
  leftOut: number;
}

/** How a run, a sub-agent or a stage ended. */
interface End {
  status: EndStatus;
  answer: string;
  stoppedBy?: string;
  reason?: string;
}

/** One difference between two set-ups, at a path of `--set`. No `before`: added. No `after`: removed. */
export interface SetupChange {
  path: string;
  before?: string;
  after?: string;
}

/** What the model reads, from a fork on, in place of a result. `position` counts that step's calls from 1. */
export interface ReplacedResult {
  step: number;
  position: number;
  text: string;
  isError: boolean;
}

interface Payloads {
  /** `tools` holds every tool of the run: the scenario's, its sub-agents, and those that guards bring. */
  'run-started': {
    system: string;
    task: string;
    tools: Tool[];
    price: Price | null;
    madeBefore?: MadeCall[];
    earlier?: EarlierEvent[];
  } & Cast;
  /** The guards' chance to refuse a model call before it is sent. */
  'turn-wanted': { purpose: Purpose; input: InputSize; maxOutputTokens: number };
  'model-called': { purpose: Purpose; maxOutputTokens: number; reserved: Charge };
  'model-replied': {
    purpose: Purpose;
    message: AssistantMessage;
    cutOff: boolean;
    charge: Charge;
    ms: number;
    /** In the library: calls that the provider ran itself for this reply, such as a web search. */
    providerResults?: OutsideResult[];
  };
  /** No `charge`: the request was refused, which costs nothing. */
  'model-failed': { purpose: Purpose; failure: ModelFailure; charge?: Charge; partialText?: string; ms: number };
  /** The guards' chance to refuse a tool call before it runs. */
  'call-proposed': Call;
  /** A person changed a call's arguments while approving it, so they are checked again. */
  'call-edited': Call;
  /** No `call`: the question was whether the run may go on. */
  'approval-answered': { call?: number; approved: boolean; reason?: string };
  /** A real call is about to start. Simulated ones have no such event, since they can be made again. */
  'call-started': Call;
  'call-finished': Call & {
    outcome: CallOutcome;
    text: string;
    ms: number;
    cost: Nanos;
    changes?: WorldChange[];
    /** Which of a simulated tool's responses answered. */
    response?: number;
    /** The result is one of `madeBefore`, and the tool was not called again. */
    replayed?: true;
    /** A browser sent it, and may have sent it again unasked. */
    mayRepeat?: true;
  };
  /** In a recorded conversation, a user's turn after the task. It follows the step that it is stamped with. */
  'user-spoke': { text: string };
  /** Every call of the step has its result, and the run goes on. */
  'turn-ended': Record<never, never>;
  /** The agent's turns up to step `summary.to` give way to the summary. */
  'history-compacted': { summary: Summary };
  /** A sub-agent begins work on `call`. With no `call`, a stage begins. */
  'agent-started': { name: string; task: string; call?: number };
  'agent-ended': End;
  'run-ended': End;
  /** A run that failed, was cancelled or ran out of time in mid-call is taken up again. `released`: nothing stays held. */
  'run-resumed': { released?: true };
  /** The events before it are another run's. From here on `setup` is in force. */
  'run-forked': { setup: Payloads['run-started']; changes: SetupChange[]; results: ReplacedResult[] };
}

/** The result of a call that was no part of the run, so its step is 0. */
export type OutsideResult = Payloads['call-finished'] & { type: 'call-finished'; step: 0; at: 0 };

/** What a chat held when the run began, its task included. */
export type EarlierEvent = { type: 'user-spoke' | 'model-spoke'; text: string } | OutsideResult;

export type EventType = keyof Payloads;

/** An event before it is stamped with its step, time and firings. */
export type EventBody = { [Type in EventType]: { type: Type } & Payloads[Type] }[EventType];

export type RunEvent = EventBody & {
  /** Counts the model turns of all agents together. A call keeps the step that made it, however late it ends. */
  step: number;
  /** The sub-agent or stage at work, numbered from 1 in the order that they start. Left out: the main agent. */
  agent?: number;
  /** Active milliseconds since the start. Pauses and waits for a person do not count. */
  at: number;
  /** Kept on the event that caused them, so that no prefix of a log holds one without the other. */
  fired?: Firing[];
};

export type EventOf<Type extends EventType> = Extract<RunEvent, { type: Type }>;
