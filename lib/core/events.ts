import type * as z from 'zod';
import type { eventSchema, stamp } from './event-schema';

export type { EndStatus, Status } from './run-result';

type StoredEvent = z.output<typeof eventSchema>;
type Stored<Type extends EventType> = Extract<StoredEvent, { type: Type }>;
type Stamp = z.output<typeof stamp>;

export type EventType = StoredEvent['type'];

/** A call as the guards see it. */
export interface Call extends Omit<Stored<'call-proposed'>, 'type' | keyof Stamp> {
  /** In the library: the tool's own validator has passed the arguments, or found this error. */
  checked?: { error?: string };
}

/** The result of a call that was no part of the run, so its step is 0. */
export type OutsideResult = Stored<'call-finished'> & { step: 0; at: 0 };

/** What a chat held when the run began, its task included. */
export type EarlierEvent = { type: 'user-spoke' | 'model-spoke'; text: string } | OutsideResult;

/** Fields that only the library sets. They are not in the schema, so a log from outside cannot claim them. */
interface LibraryFields {
  'run-started': { earlier?: EarlierEvent[] };
  /** Calls that the provider ran itself for this reply, such as a web search. */
  'model-replied': { providerResults?: OutsideResult[] };
  'call-proposed': Call;
  'call-edited': Call;
}

type Events = {
  [Type in EventType]: Stored<Type> & (Type extends keyof LibraryFields ? LibraryFields[Type] : unknown);
};

export type EventOf<Type extends EventType> = Events[Type];
export type RunEvent = Events[EventType];

/** An event before it is stamped with its step, time and firings. */
export type EventBody = { [Type in EventType]: Omit<Events[Type], keyof Stamp> }[EventType];

export type Purpose = EventOf<'turn-wanted'>['purpose'];
export type InputSize = EventOf<'turn-wanted'>['input'];
export type Charge = EventOf<'model-replied'>['charge'];
export type ModelFailure = EventOf<'model-failed'>['failure'];
export type SupportRole = EventOf<'support-called'>['role'];
export type CallOutcome = EventOf<'call-finished'>['outcome'];
export type MadeCall = NonNullable<EventOf<'run-started'>['madeBefore']>[number];
export type Summary = EventOf<'history-compacted'>['summary'];
export type SetupChange = EventOf<'run-forked'>['changes'][number];
export type ReplacedResult = EventOf<'run-forked'>['results'][number];

export const estimatedTokens = (size: Omit<InputSize, 'ceiling'>): number => size.prompt + size.tools + size.history;

/** No answer came, so the call may have worked. */
export function isUnanswered(outcome: CallOutcome): boolean {
  return outcome === 'timeout' || outcome === 'unknown';
}

export function didRun(outcome: CallOutcome): boolean {
  return outcome === 'ok' || outcome === 'error' || isUnanswered(outcome);
}
