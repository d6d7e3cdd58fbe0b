import type { RunEvent } from '../../core/events';
import { stringifyJson } from '../../core/json';
import {
  isTurn,
  type LoggedConversation,
  type LoggedMessage,
  type LoggedRun,
  type LoggedTurn,
  NO_USAGE,
} from './importer';

/** Hashes of the model calls and runs that an audit has counted. */
export type Counted = Set<number>;

/** A shorter id, such as `msg_1`, comes from a counter and may recur in unrelated runs. */
export const isUniqueId = (id = ''): boolean => id.length >= 16;

export const NO_CHARGE = { usage: NO_USAGE, cost: 0, basis: 'billed' } as const;

/** 53 bits, so that millions of calls do not collide. */
function hash(...parts: unknown[]): number {
  const text = stringifyJson(parts);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Undefined unless the log tells this call from every other: by the provider's id, or by its run and time. */
function identify({ replyId, usage, endedAt, text, calls }: LoggedTurn, run: LoggedRun): number | undefined {
  if (!usage?.input) return undefined;
  if (isUniqueId(replyId)) return hash(replyId, usage.input);
  return endedAt === undefined ? undefined : hash(run.id, replyId, endedAt, usage, text, calls);
}

/** Leaves out of one log's runs what is in `before`, or came earlier in that log. */
export function createCopyFilter(before: Counted, onCopy: (what: string) => void) {
  const added: Counted = new Set();
  const isCounted = (key: number) => before.has(key) || added.has(key);

  /** Equal runs in one log may be trials that were each paid for, so only another log's run is a copy. */
  function isCopiedRun(run: LoggedRun): boolean {
    const key = hash(run);
    added.add(key);
    return before.has(key);
  }

  /** A copied turn takes its results with it, and the history that led up to it. */
  function withoutCopiedTurns(messages: LoggedMessage[], keys: Map<LoggedMessage, number | undefined>) {
    const copies = new Set<LoggedMessage>();
    for (const message of messages) {
      const key = keys.get(message);
      if (key !== undefined && isCounted(key)) copies.add(message);
      else if (key !== undefined) added.add(key);
    }
    if (copies.size === 0) return messages;
    const dropped = new Set<LoggedMessage>();
    let isHistory = false;
    for (const message of messages.toReversed()) {
      if (keys.get(message) !== undefined) isHistory = copies.has(message);
      if (isHistory && (message.role === 'user' || isTurn(message))) dropped.add(message);
    }
    const isCallDropped = new Map<string, boolean>();
    const kept = messages.filter((message) => {
      if (copies.has(message)) onCopy('a model call that is already counted');
      for (const { id } of isTurn(message) ? message.calls : []) isCallDropped.set(id, dropped.has(message));
      return message.role === 'tool' ? !isCallDropped.get(message.callId) : !dropped.has(message);
    });
    const first = kept.find(isTurn);
    const own = new Set(kept);
    if (first) first.inherited = messages.slice(0, messages.indexOf(first)).filter((message) => !own.has(message));
    return kept;
  }

  function filterConversation(run: LoggedConversation): LoggedRun | undefined {
    const threads = [run, ...(run.subAgents ?? [])];
    const turns = threads.flatMap(({ messages }) => messages.filter(isTurn));
    const keys = new Map(turns.map((turn) => [turn, identify(turn, run)]));
    if (![...keys.values()].some(Boolean)) return isCopiedRun(run) ? undefined : run;
    for (const thread of threads) thread.messages = withoutCopiedTurns(thread.messages, keys);
    const kept = threads.flatMap(({ messages }) => messages.filter(isTurn));
    if (kept.length === turns.length) return run;
    // The log's totals include what was dropped.
    const rest = { ...run, costUsd: undefined, usage: undefined, startedAt: undefined };
    return kept.some((turn) => keys.get(turn)) ? rest : undefined;
  }

  /** A fork of a Reins run repeats its parent's events. They stay, for the guards, and whichever came first pays. */
  function withSharedStepsFree(events: RunEvent[]): RunEvent[] {
    const forkAt = events.findLastIndex(({ type }) => type === 'run-forked');
    let history = 0;
    return events.map((event, index) => {
      if (event.type !== 'model-replied' && event.type !== 'call-finished') return event;
      history = hash(history, event.at, event.type === 'model-replied' ? [event.message, event.charge] : event.call);
      const [own, inherited] = [hash(history, 'own'), hash(history, 'inherited')];
      const isCopy = index < forkAt ? isCounted(inherited) || isCounted(own) : isCounted(inherited) && !isCounted(own);
      added.add(index < forkAt ? inherited : own);
      if (!isCopy) return event;
      if (event.type === 'call-finished') return { ...event, cost: 0 };
      onCopy('the cost of a step that a fork shares with its parent');
      return { ...event, charge: NO_CHARGE };
    });
  }

  return {
    /** Undefined when all of the run is a copy. */
    filter(run: LoggedRun): LoggedRun | undefined {
      if (!('events' in run)) return filterConversation(run);
      return isCopiedRun(run) ? undefined : { ...run, events: withSharedStepsFree(run.events) };
    },
    /** For a log that was read to its end. */
    commit(): void {
      for (const key of added) before.add(key);
    },
  };
}
