import type * as z from 'zod';
import type { EventOf, EventType } from '../core/events';
import type { Action, Firing } from '../core/firing';
import type { JsonObject } from '../core/json';
import type { Ledger } from '../core/ledger';
import type { Price } from '../core/money';
import type { Path } from '../core/paths';
import type { CountTokens } from '../core/ports';
import type { Tool } from '../core/tool';

/** A text, or a function that builds it, for findings that repeat at every step and are seldom shown. */
export type Words = string | (() => string);

export type Finding = Pick<Firing, 'limit' | 'value' | 'evidence' | 'rewrite' | 'byHeld'> & {
  message: Words;
  advice?: Words;
  /** Names the condition. A ladder climbs, and a note stays quiet, for as long as the key stays the same. */
  key: string | number;
  /** Makes this an early warning, which is given once and does not climb the ladder. */
  warning?: 'note' | 'rewrite' | 'ask';
  /**
   * For a guard that counts retries itself: `false` never takes the ladder's last action, and `true` takes it at once.
   */
  final?: boolean;
};

/** What every guard may know about the run, kept up to date by the monitor. */
export interface RunView {
  readonly task: string;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly price: Price | null;
  readonly ledger: Readonly<Ledger>;
  /** The setting of max steps. Infinity when it is off. */
  readonly stepLimit: number;
  elapsedMs(): number;
  readonly countTokens: CountTokens;
  /** What several guards keep in common. The first to ask for it creates it. */
  shared<Value>(create: (run: RunView) => Value): Value;
}

/** The most that the next call may take. */
export interface Allowance {
  outputTokens: number;
  ms: number;
  toolMs: number;
  /** In billionths of a dollar. */
  money: number;
}

export type Listeners = { [Type in EventType]?: (event: EventOf<Type>) => Finding | undefined };

/** One guard watching one run. It sees only the past, and does constant work for each event. */
export interface Watcher {
  on: Listeners;
  /** How far the run has come, in the unit of the guard's dial. */
  gauge?(): number;
  allowance?(): Partial<Allowance>;
}

/** The option that is always in view, and the values that its slider stops at. */
export interface Dial {
  /** Left out: the gauge is a bare count, with no limit. */
  option?: string;
  /** Follows the gauge, as in "5 of 15" or "2 caught". */
  label: string;
  unit?: 'usd' | 'seconds';
  stops?: number[];
  /** Left unset, the option's default grows with max steps. */
  followsSteps?: true;
}

/**
 * What a guard sees of sub-agents and stages. `run`: all that they do, as if it were one agent's work. `agent`: each
 * apart, with a watcher of its own. `answer`: all that they do, but only the replies that could be the final answer.
 */
export type Scope = 'run' | 'agent' | 'answer';

export interface GuardInfo {
  id: string;
  title: string;
  /** Another name that people know it by. */
  alias?: string;
  group: 'limits' | 'loops' | 'tools' | 'context' | 'answer';
  /** Left out: `agent` in the loops and context groups, `answer` in the answer group, and otherwise `run`. */
  scope?: Scope;
  /** Always in view; the others fold away until they fire. */
  pinned?: true;
  /** Off unless the scenario sets it. */
  optIn?: true;
  /** A valid setting, shown in the reference. */
  example?: JsonObject;
  /** Comes back on when a scenario is switched to a real model. */
  protectsRealRuns?: true;
  /** Completes "Stopped at step N: …". */
  stopReason: string;
  catches: string;
  costs: string;
  misfires: string;
  dial?: Dial;
  /** Attached while the guard is on. The engine answers them with their `acknowledgement`; the guard reads the calls. */
  tools?: Tool[];
}

export type Ladder = Action | Action[];

/** Something in a guard's setting that could never do its work. The path starts inside the setting. */
export interface SettingProblem {
  path: Path;
  message: string;
}

export interface Guard<Options extends { action: Ladder } = { action: Ladder }> extends GuardInfo {
  options: z.ZodType<Options> & Pick<z.ZodObject, 'shape'>;
  /** Holds the setting against the scenario's tools, when the scenario is read. */
  check?(options: Options, tools: readonly Tool[]): SettingProblem[];
  /** What the form of an opt-in guard starts from, for these tools. Left out: its defaults. */
  suggest?(tools: readonly Tool[]): JsonObject | undefined;
  watch(options: Options, run: RunView): Watcher;
}

/** Ties a guard's `watch` to the type of its own options. */
export function defineGuard<const Id extends string, Schema extends z.ZodType<{ action: Ladder }>>(
  guard: Omit<Guard<z.output<Schema>>, 'options'> & { id: Id; options: Schema },
) {
  return guard;
}
