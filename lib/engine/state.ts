import type { Call, CallOutcome, EndStatus, EventOf, ModelFailure } from '../core/events';
import type { Firing } from '../core/firing';
import { emptyLedger, type Ledger } from '../core/ledger';
import type { Message, ToolMessage } from '../core/messages';
import type { Price } from '../core/money';
import type { Bill } from '../core/ports';
import type { Tool } from '../core/tool';

/** Where a call stands between the model's reply and its one result. */
export type Gate =
  | { is: 'unchecked' }
  | { is: 'asking'; reasons: Firing[] }
  | { is: 'open' }
  | { is: 'shut'; outcome: CallOutcome; reason: string }
  | { is: 'finished'; result: ToolMessage };

export interface PendingCall extends Call {
  id: string;
  gate: Gate;
}

export type Phase =
  | { is: 'between-turns' }
  | { is: 'cleared'; wanted: EventOf<'turn-wanted'> }
  | { is: 'calling'; wanted: EventOf<'turn-wanted'>; called: EventOf<'model-called'> }
  | { is: 'acting'; calls: PendingCall[] };

/** How the run will end, once its open calls are settled and its report is written. */
export interface Ending {
  status: EndStatus;
  answer?: string;
  stoppedBy?: string;
  /** Why, in a sentence. */
  reason?: string;
}

/** A fold of the log, and nothing else. Only `apply` writes to it. */
export interface RunState {
  system: string;
  task: string;
  tools: Tool[];
  price: Price | null;
  messages: Message[];
  ledger: Ledger;
  at: number;
  /** Model turns that got a reply. */
  steps: number;
  calls: number;
  phase: Phase;
  lastBill?: Bill;
  /** Words for the model, held back until every call of the turn has its result. */
  notices: string[];
  /** Failures of the model call that is being tried. */
  failures: ModelFailure[];
  /** A guard is asking whether the run may go on. */
  checkpoint?: Firing;
  ending?: Ending;
  reportTried: boolean;
  ended?: EventOf<'run-ended'>;
}

export function emptyState(): RunState {
  return {
    system: '',
    task: '',
    tools: [],
    price: null,
    messages: [],
    ledger: emptyLedger(),
    at: 0,
    steps: 0,
    calls: 0,
    phase: { is: 'between-turns' },
    notices: [],
    failures: [],
    reportTried: false,
  };
}

export function openCalls({ phase }: RunState): PendingCall[] {
  return phase.is === 'acting' ? phase.calls.filter(({ gate }) => gate.is !== 'finished') : [];
}

export function toolNamed(state: RunState, name: string): Tool | undefined {
  return state.tools.find((tool) => tool.name === name);
}
