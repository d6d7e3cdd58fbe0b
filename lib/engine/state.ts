import {
  type Call,
  type CallOutcome,
  type EndStatus,
  type EventOf,
  estimatedTokens,
  type MadeCall,
  type ModelFailure,
  type Purpose,
} from '../core/events';
import type { Firing } from '../core/firing';
import { emptyLedger, type Ledger } from '../core/ledger';
import type { ToolMessage } from '../core/messages';
import { type Nanos, type Price, toNanos } from '../core/money';
import type { Bill } from '../core/ports';
import type { Cast } from '../core/roles';
import type { Tool } from '../core/tool';
import { type History, newHistory } from './history';

/** Where a call stands between the model's reply and its result. `open`: it may run. `shut`: it was refused. */
export type Gate =
  | { is: 'unchecked' }
  | { is: 'asking'; reasons: Firing[] }
  | { is: 'open' }
  | { is: 'started' }
  | { is: 'shut'; outcome: CallOutcome; reason: string }
  | { is: 'handed-back'; end: EventOf<'agent-ended'> }
  | { is: 'finished'; result: ToolMessage; cut: number };

export interface PendingCall extends Call {
  id: string;
  gate: Gate;
  /** A person has changed its arguments. */
  isEdited?: true;
}

/** Where the agent stands in a turn. `allowed`: the guards have let the request through, and it is not yet sent. */
export type Phase =
  | { is: 'between-turns' }
  | { is: 'allowed'; wanted: EventOf<'turn-wanted'> }
  | { is: 'calling'; wanted: EventOf<'turn-wanted'>; called: EventOf<'model-called'> }
  | { is: 'acting'; step: number; calls: PendingCall[] };

export type Calling = Extract<Phase, { is: 'calling' }>;

/** How an agent will end, once its open calls have their results and its report is written. */
export interface Ending {
  status: EndStatus;
  answer?: string;
  stoppedBy?: string;
  /** Why, in a sentence. */
  reason?: string;
  /** The budget stopped it only because of held money, so it can go on once that is released. */
  byHeld?: true;
}

/** The model chose this end, so the user can reply to it. */
export const takesReply = (ending?: Pick<Ending, 'status'>) =>
  ending?.status === 'answered' || ending?.status === 'gave-up';

/** The main agent, a stage or a sub-agent. */
export interface Agent {
  /** 0 for the main agent. */
  number: number;
  name: string;
  system: string;
  /** Those that it is offered. */
  tools: Tool[];
  history: History;
  /** The agent that waits for this one, and where it stood. */
  caller?: { agent: Agent; phase: Phase };
  /** The call that a sub-agent answers. */
  call?: number;
  /** How many sub-agents deep it is. */
  depth: number;
  /** Where its events begin in the log. */
  logStart: number;
  /** The latest bill for this history. `ratio` is its input tokens divided by our own count. */
  lastBill?: Bill & { ratio: number };
  /** Words for the model, held back until every call of the turn has its result. */
  notices: string[];
  board?: string;
  /** A compaction that a guard asked for. `written` is the model's summary, if it gave one. */
  compaction?: { keep: number; askModel: boolean; written?: string };
  refusedHandoffs: number;
  ending?: Ending;
}

/** A fold of the log, and nothing else. Only `apply` writes to it. */
export interface RunState {
  task: string;
  /** Every tool of the run, whoever is offered it. */
  tools: Tool[];
  /** The sub-agents and stages. */
  cast: Cast;
  price: Price | null;
  ledger: Ledger;
  /** Billed input tokens divided by our own count, in the latest bill of any agent. */
  billedRatio: number;
  at: number;
  events: number;
  /** Model turns that got a reply. */
  steps: number;
  calls: number;
  agentsStarted: number;
  /** The agent at work, and where it stands. */
  agent: Agent;
  phase: Phase;
  /** What each finished stage came to. */
  stageResults: string[];
  /** Failures of the model call that is being tried. */
  failures: ModelFailure[];
  /** A guard is asking whether the run may go on. */
  guardQuestion?: Firing;
  /** The step after which a request was last rebuilt to include a nudge. That happens at most once a step. */
  rebuiltAfterStep?: number;
  reportTried: boolean;
  /** In a fork: the parent's later real calls, by signature. The same call gets that result, and is not made again. */
  madeBefore: Map<string, MadeCall[]>;
  support: {
    /** By the key of their question. */
    replies: Map<string, string>;
    calling?: EventOf<'support-called'>;
    /** Why the latest question got no reply. */
    failure?: ModelFailure;
  };
  /** The turns that the scenario's `user` has had. */
  user: { script: number; model: number; isDone?: boolean; ended?: EventOf<'conversation-ended'>['why'] };
  ended?: EventOf<'run-ended'>;
}

export function newAgent(system: string, task: string, tools: Tool[]): Agent {
  const history = newHistory(task);
  return { number: 0, name: '', system, tools, history, depth: 0, logStart: 0, notices: [], refusedHandoffs: 0 };
}

export function emptyState(): RunState {
  return {
    task: '',
    tools: [],
    cast: {},
    price: null,
    ledger: emptyLedger(),
    billedRatio: 1,
    at: 0,
    events: 0,
    steps: 0,
    calls: 0,
    agentsStarted: 0,
    agent: newAgent('', '', []),
    phase: { is: 'between-turns' },
    stageResults: [],
    failures: [],
    reportTried: false,
    madeBefore: new Map(),
    support: { replies: new Map() },
    user: { script: 0, model: 0 },
  };
}

export function openCalls({ phase }: RunState): PendingCall[] {
  return phase.is === 'acting' ? phase.calls.filter(({ gate }) => gate.is !== 'finished') : [];
}

export function findCall({ phase }: RunState, number: number): PendingCall | undefined {
  return phase.is === 'acting' ? phase.calls[number - (phase.calls[0]?.call ?? 0)] : undefined;
}

/**
 * Forgets that a turn or a call was let through, so that the guards judge it again. A log may come from anyone, so an
 * approval in it must not last beyond a sub-agent or into a fork.
 */
export function withoutVerdicts(phase: Phase): Phase {
  if (phase.is !== 'acting') return { is: 'between-turns' };
  const calls = phase.calls.map(
    (call): PendingCall => (call.gate.is === 'open' ? { ...call, gate: { is: 'unchecked' } } : call),
  );
  return { ...phase, calls };
}

export function toolNamed({ tools }: { tools: Tool[] }, name: string): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}

export function toolCost(state: RunState, tool: string): Nanos {
  return toNanos(toolNamed(state, tool)?.costUsd ?? 0);
}

/** The agent with this number, among the one at work and its callers. Without a match, the main agent. */
export function findAgent(agent: Agent, number = 0): Agent {
  return agent.number === number || !agent.caller ? agent : findAgent(agent.caller.agent, number);
}

/** How an agent is about to end. If one of its callers is ending, it ends too, for the same reason. */
export function pendingEnding({ caller, ending }: Agent): Ending | undefined {
  return (caller && pendingEnding(caller.agent)) ?? ending;
}

/** A summary and a report are each written from a context of their own, which no bill describes. */
export function billFor({ agent }: RunState, purpose: Purpose): Agent['lastBill'] {
  return purpose === 'step' ? agent.lastBill : undefined;
}

/** Our own count of a request's tokens: its estimate, without the correction that the previous bill added. */
export function countedInput(state: RunState, { input, purpose }: EventOf<'turn-wanted'>): number {
  return estimatedTokens(input) / (billFor(state, purpose)?.ratio ?? 1);
}
