import type { EndStatus } from '../../core/events';
import type { Action } from '../../core/firing';
import type { Ledger } from '../../core/ledger';
import type { Price } from '../../core/money';
import type { Delta } from '../../core/ports';
import type { Wait } from '../../engine/waits';
import type { LintFinding } from '../../lint/finding';
import type { ReadinessCheck } from '../../lint/readiness';
import type { Projection } from '../../run/guards-off';
import type { LiveReview } from '../../run/live-review';
import type { MockPlan } from '../../run/mock-plan';
import type { WhatIf } from '../../run/replay';
import type { RunSummary } from '../../run/summary';
import type { EffectRow, Row } from '../../run/timeline-rows';
import type { Problem } from '../../scenario/validation/problems';

export type Activity = 'running' | 'paused' | 'waiting' | 'ended';

export interface RunEnd extends Pick<RunSummary, 'headline' | 'answer' | 'reason' | 'stoppedBy'> {
  status: EndStatus;
  canResume: boolean;
  /** It was stopped only by money that is held for calls with no bill. */
  byHeld: boolean;
  /** It failed because the support model did. */
  bySupport: boolean;
  /** It answered, but not as was expected or, with nothing expected, straight after a call that got nowhere. */
  inDoubt: boolean;
  /** Why the first check that is broken could not be made. */
  broken?: string;
  /** Left out when the scenario expects nothing, or a check is broken. */
  unmet?: string[];
}

/** The strongest action that each guard took, and the step at which it first took each action. */
export type FiredGuards = Record<string, { action: Action; firstSteps: Partial<Record<Action, number>> }>;

/** The run on screen as it stands now. It is kept up event by event, where a `RunSummary` reads the whole log. */
export interface RunProgress {
  id: string;
  activity: Activity;
  /** Neither its model nor any of its tools is real, so it can be made again. */
  simulated: boolean;
  realModel: boolean;
  /** Its real model runs in the page, so its tokens are counted and nothing is billed. */
  inBrowser: boolean;
  viewOnly: boolean;
  /** Every guard is off. */
  unguarded: boolean;
  steps: number;
  at: number;
  events: number;
  ledger: Ledger;
  gauges: Record<string, number>;
  fired: FiredGuards;
  waits: Wait[];
  /** The end of the reply that is arriving. */
  stream?: Record<Delta['kind'], string>;
  /** While a real model is called: its server, and how long that has sent nothing. */
  silence?: { server: string; seconds: number };
  end?: RunEnd;
  /** Why the run could not be saved. */
  unsaved?: string;
}

/** A list's items from `from` on, which replace those that the page has. */
export interface Tail<Item> {
  from: number;
  items: Item[];
}

export interface RunUpdate {
  /** Counts a run's updates from 0. The first holds all of it. */
  number: number;
  summary: RunProgress;
  rows: Tail<Row>;
  effects: Tail<EffectRow>;
}

/** An actual run of the same scenario with every guard off. */
export interface GuardsOff {
  /** Dollars spent by the end of each step, from step 0. */
  totals: number[];
  status: RunSummary['status'];
  effects: number;
  /** For a run that showed no sign of ending. */
  night?: Projection;
}

export type WorkerMessage =
  | { kind: 'update'; update: RunUpdate }
  /** How the run on screen ends under its new limits, ahead of the update that brings the new run. */
  | { kind: 'verdict'; summary: RunProgress }
  | { kind: 'guards-off'; runId: string; guardsOff: GuardsOff }
  | { kind: 'error'; message: string };

export interface Pace {
  /** The pause between a simulated run's steps, so that people can watch. */
  stepMs: number;
  /** Pause once this many steps are done. */
  until?: number;
}

export type Judgement = Omit<WhatIf, 'fired'> & { fired: FiredGuards };

/** What can be known about a scenario before it runs. */
export interface Inspection {
  problems: Problem[];
  readiness?: ReadinessCheck[];
  findings?: LintFinding[];
  /** For the mock: its plan, and whether it acts on anything in the prompt. */
  plan?: MockPlan;
  heedsPrompt?: boolean;
  tokenizer?: string;
  /** The vocabulary is not in this browser yet. */
  needsVocabulary?: boolean;
  tokens?: { system: number; task: number; tools: number };
  price?: Price | null;
  /** For a real model: the most that its first call can cost, too. */
  live?: LiveReview & { firstCallUsd?: number };
}
