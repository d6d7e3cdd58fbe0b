import type { CallOutcome, Charge, EndStatus, InputSize, ModelFailure, Purpose, SetupChange } from '../core/events';
import type { Firing } from '../core/firing';
import type { SideEffect } from '../core/tool';
import type { Tone } from '../text/results';

/**
 * How a step went, read from its results: it learned something, changed something, got nowhere, or finished.
 * It is `stuck` only when the step before it got nowhere too.
 */
export type Marker = 'exploring' | 'solving' | 'no progress' | 'stuck' | 'done';

export const gotNowhere = (marker: Marker | undefined): boolean => marker === 'no progress' || marker === 'stuck';

export interface CallRow {
  call: number;
  tool: string;
  input: string;
  /** The arguments as a person changed them. */
  edited?: string;
  outcome?: CallOutcome;
  result?: string;
  tone?: Tone;
  /** Where the log has the whole result. */
  resultAt?: number;
  /** The result is from the run that this one was forked from, and the tool was not called again. */
  replayed?: true;
  improvised?: true;
}

/** One model call and the tool calls that it made. Its texts are clipped; the log has them whole. */
export interface TurnRow {
  kind: 'turn';
  /** Where the log has the call. */
  calledAt: number;
  step: number;
  purpose: Purpose;
  size: InputSize;
  maxOutputTokens: number;
  reasoning: string;
  text: string;
  calls: CallRow[];
  cutOff?: boolean;
  failure?: ModelFailure;
  charge?: Charge;
  /** Left out while the model is still replying. */
  marker?: Marker;
  ms: number;
  /** Dollars, for the model and its tools. Null when unknown. */
  costUsd: number | null;
  totalUsd: number;
}

export interface FiringRow {
  kind: 'firing';
  firing: Firing;
  /** A stronger action fired at the same moment, and was taken instead. */
  outranked: boolean;
  /** What was said, where the guard asked. */
  answer?: { approved: boolean; reason?: string };
}

/** The closing report that the log gives. */
export interface ReportRow {
  kind: 'report';
  text: string;
}

/** A user's turn after the task. */
export interface UserRow {
  kind: 'user';
  text: string;
  /** The support model played it. */
  isSimulated?: boolean;
}

/** Why a conversation ended, a check's verdict, or a failure of the support model. */
export interface RemarkRow {
  kind: 'remark';
  text: string;
  verdict?: 'pass' | 'fail' | 'error';
}

/** Opens the rows of a sub-agent or a stage. */
export interface AgentRow {
  kind: 'agent';
  role: 'Sub-agent' | 'Stage';
  name: string;
  task: string;
  /** Left out while it is at work. */
  status?: EndStatus;
  /** With that of the sub-agents that it called. */
  costUsd: number | null;
}

/** Where a fork leaves the run that it came from. */
export interface ForkRow {
  kind: 'fork';
  /** The first step that is its own. */
  step: number;
  changes: SetupChange[];
}

/** `depth` counts the sub-agents and stages that a row stands inside. */
export type Row = (TurnRow | FiringRow | ReportRow | UserRow | RemarkRow | AgentRow | ForkRow) & { depth: number };

export interface EffectRow {
  step: number;
  tool: string;
  sideEffect: SideEffect;
  input: string;
  outcome: CallOutcome;
  resultAt: number;
  /** A browser may have sent it more than once. */
  mayRepeat?: true;
}
