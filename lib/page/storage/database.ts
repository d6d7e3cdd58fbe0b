import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Limits } from '../../audit/suggest';
import type { Mark } from '../../audit/totals';
import type { ReplacedResult, RunEvent, Status } from '../../core/events';
import type { Answer } from '../../engine/waits';
import type { Answers } from '../../scenario/lesson-schema';
import type { ScenarioInput } from '../../scenario/schema';
import type { Trial } from '../../tune/experiment';

const NAME = 'reins';
const VERSION = 1;

/** A fork that is being prepared. Its other changes are those of the draft. */
export interface PendingFork {
  runId: string;
  step: number;
  results: ReplacedResult[];
}

/** The extra fields of a draft that is a learner's attempt at a lesson. */
export interface Attempt {
  /** The lesson as it was set. */
  base: ScenarioInput;
  hintsShown: number;
  answers?: Answers;
  /** A run has played out, so it is too late to predict. */
  watched?: boolean;
  /** Goes with the work wherever it is sent, so that a copy of it can be told. */
  workId?: string;
  /** The assignment that it is part of. The learner's name is kept with the first lesson. */
  assignment?: { id: string; title: string; position: number; learner?: string };
  /** It has passed at least once. */
  solved?: boolean;
  /** A learner's work that came in a link. It is read-only, and does not count as progress in this browser. */
  sentBack?: boolean;
}

/** The YAML as last typed, kept for its comments. */
export interface TypedYaml {
  text: string;
  /** It is not valid, so the draft's `input` does not have it yet. */
  pending: boolean;
  /** While it is pending: the text to go back to. */
  lastValid?: string;
}

/** What is typed on a card that waits for a person, and is not sent yet. */
export interface UnsentAnswer {
  /** The reason to deny a call, or the answer to a question. */
  text?: string;
  /** The arguments that were edited, as typed. Left out until Edit is pressed. */
  arguments?: Record<string, string>;
}

/** A scenario as it stands on the page, valid or not. */
export interface Draft {
  id: string;
  input: ScenarioInput;
  /** The lesson that it began as. */
  lesson?: string;
  attempt?: Attempt;
  yaml?: TypedYaml;
  /** What is typed in fields that do not hold a value yet, such as half a schema, by the field's path. */
  typed: Record<string, string>;
  /** It came from somebody else, and its hosts, budget and price are not confirmed. */
  foreign?: boolean;
  edited?: boolean;
  /** A hash of what the link or file held that it was opened from. */
  arrivedAs?: string;
  /** The run on screen. */
  runId?: string;
  /** The experiment on the Tune screen. */
  experimentId?: string;
  /** A table of cases that is pasted and not added yet. */
  pastedCases?: string;
  /** Tool JSON that is pasted and not attached yet. */
  pastedTools?: string;
  /** The options of guards that were switched off, so that switching one on again does not reset its limits. */
  switchedOff?: Record<string, unknown>;
  fork?: PendingFork;
  /** By `waitKey`, so that they outlast a run that is made again under other limits. */
  unsent?: Record<string, UnsentAnswer>;
  /** The words of lint's fixes, where the user has adjusted them. */
  fixWords?: Record<string, string>;
  savedAt: number;
}

export interface StoredRun {
  id: string;
  input: ScenarioInput;
  lesson?: string;
  /** Somebody else's record of a real run: it can be read and judged, but never continued. */
  viewOnly?: boolean;
  /** It ran with every guard off, whatever `input` says. */
  guardsOff?: boolean;
  /** It was made again under other limits, with these answers from the runs before it, by `waitKey`. */
  answers?: Record<string, Answer>;
  /** The id of the run that it was forked from. */
  parent?: string;
  /** The id of the experiment that it is part of. */
  experiment?: string;
  startedAt: number;
  status: Status | 'unfinished';
  steps: number;
  costUsd: number | null;
  heldUsd?: number;
  supportUsd?: number;
}

export interface StoredExperiment {
  id: string;
  /** The exact scenario that it ran. */
  input: ScenarioInput;
  foreign?: boolean;
  startedAt: number;
  runs: number;
  done: number;
  headline: string;
  savedAt?: number;
  /** For each server that it called, whether it had a key. */
  hadKey?: Record<string, boolean>;
}

/** One real model call. It outlives its run, so that deleting runs does not hide what they cost. */
export interface Spend {
  at: number;
  model: string;
  usd: number | null;
  /** With no bill: the most that it can have cost on top of that. */
  heldUsd?: number;
}

/** What is typed and chosen on the Audit screen. */
export interface SavedAudit {
  limits: Limits;
  /** The user's own marks, by run. Null clears a mark that came from the log. */
  given: Record<string, Mark | null>;
  pasted: string;
  /** The model whose price stands in where none is known. */
  pricedAs?: string;
}

/** A run's id, and an index into its log. */
type LogKey = [runId: string, index: number];

interface Stores extends DBSchema {
  drafts: { key: string; value: Draft };
  /** Apart from the drafts, so that the Playground never opens or lists one. */
  attempts: { key: string; value: Draft };
  runs: { key: string; value: StoredRun };
  events: { key: LogKey; value: RunEvent[] };
  experiments: { key: string; value: StoredExperiment };
  /** An experiment's results, in numbered batches. */
  trials: { key: [experimentId: string, batch: number]; value: Trial[] };
  spend: { key: LogKey; value: Spend; indexes: { at: number } };
  audit: { key: string; value: SavedAudit };
  auditLogs: { key: number; value: File };
  vocabularies: { key: string; value: string };
  /** Only those that the user asked to have remembered, by origin. */
  keys: { key: string; value: string };
  settings: { key: string; value: number };
}

type Database = IDBPDatabase<Stores>;

let opened: Promise<Database> | undefined;

export async function database(): Promise<Database> {
  opened ??= openDB<Stores>(NAME, VERSION, {
    upgrade(db) {
      db.createObjectStore('drafts', { keyPath: 'id' });
      db.createObjectStore('attempts', { keyPath: 'id' });
      db.createObjectStore('runs', { keyPath: 'id' });
      db.createObjectStore('events');
      db.createObjectStore('experiments', { keyPath: 'id' });
      db.createObjectStore('trials');
      db.createObjectStore('spend').createIndex('at', 'at');
      db.createObjectStore('audit');
      db.createObjectStore('auditLogs', { autoIncrement: true });
      db.createObjectStore('vocabularies');
      db.createObjectStore('keys');
      db.createObjectStore('settings');
    },
    // A tab with a newer release cannot upgrade the database while this connection is open.
    blocking: () => void opened?.then((db) => db.close()),
    // The browser closes it when the site's data is cleared.
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

export function describeStorageError(error: unknown): string {
  const name = error instanceof Error && error.name;
  if (name === 'VersionError') return "This browser's storage was written by a newer Reins.";
  return name === 'QuotaExceededError' ? "This browser's storage is full." : "This browser's storage cannot be used.";
}
