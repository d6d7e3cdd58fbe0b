import type { EventOf, RunEvent } from '../../core/events';
import type { Finding, Ladder, Listeners, RunView } from '../guard';
import { enforces } from '../policy';
import { createFirstSight } from './memory';
import { createObserver, type Observation } from './observer';
import { createFreshness, wasteOfTalk } from './speech';
import { observerOn } from './tape';
import { hashOf } from './tokens';

type OnCall = (seen: Observation) => Finding | undefined;

/** What the Loops guards know in common about one run. Each event is read once, by whichever guard meets it first. */
export interface Journal {
  /** The latest step that brought a new fact or state, or after which a person said something new. */
  readonly lastProgress: number;
  /** The agent's own steps since then. */
  readonly idleSteps: number;
  /** Counts changes to the world or the task. After one, looking again is a new question. */
  readonly changes: number;
  /** The run may yet be doing as it should. A guard says its first word, and keeps off the next rung. */
  isInDoubt(): boolean;
  /** Listeners that keep the journal, and give each call that was not skipped to `onCall`. */
  follow(ladder: Ladder, onCall: OnCall): Listeners;
  /** Whether a guard has nudged the model since the last progress, long enough before this step to be heeded. */
  wasNudgedBefore(step: number): boolean;
  /** How many steps' worth the latest step wasted. */
  readonly waste: number;
  keyOf(call: EventOf<'call-proposed'>): number;
  /** Lets a guard that knows the kind of loop keep vaguer guards out of it, up to a step. One that only advises cannot. */
  claimer(ladder: Ladder): (untilStep: number) => void;
  isClaimed(step: number): boolean;
}

/** A user's turn that breaks into the work, or into idle talk, is a harness's, unless this much of it is new. */
const FRESH_TURN = 0.5;

function createJournal(run: RunView): Journal {
  const observer = observerOn(run.tape, () => createObserver(run));
  const userFreshness = createFreshness();
  const modelFreshness = createFreshness();
  const isNewRemark = createFirstSight();
  const claims: { until: number }[] = [];
  let latest: RunEvent | undefined;
  let seen: Observation | undefined;
  /** How many of the latest steps were talk alone. */
  let talks = 0;
  /** The latest reply was empty or cut off. */
  let isLost = false;
  let nudgedAt = Number.POSITIVE_INFINITY;

  function once<Event extends RunEvent>(read: (event: Event) => void) {
    return (event: Event): undefined => {
      if (event !== latest) read(event);
      latest = event;
    };
  }

  function gain(step: number): void {
    journal.lastProgress = step;
    journal.idleSteps = 0;
    nudgedAt = Number.POSITIVE_INFINITY;
  }

  /** Tells a person from a harness that sums up or says "continue". */
  function isRealTurn(text: string): boolean {
    const freshness = userFreshness(text);
    const isNew = isNewRemark(hashOf(text));
    // A reply to a report of work needs only to be new.
    return talks === 1 ? isNew : freshness > FRESH_TURN;
  }

  const readCall = once((event: EventOf<'call-finished'>) => {
    seen = event.outcome === 'skipped' ? undefined : observer.observe(event);
    if (!seen) return;
    journal.waste = Math.max(journal.waste, seen.waste);
    if (seen.progress) gain(event.step);
    if (seen.isChange) journal.changes += 1;
  });

  const listeners: Listeners = {
    'run-started': once(({ system, task }) => {
      observer.hear(system);
      observer.hear(task);
      userFreshness(task);
    }),
    'user-spoke': once(({ text, step }) => {
      if (!isRealTurn(text)) return talks > 0 ? observer.prompt() : undefined;
      observer.hear(text);
      gain(step);
      journal.changes += 1;
    }),
    'model-replied': once(({ message, purpose, cutOff }) => {
      if (purpose !== 'step') return;
      journal.idleSteps += 1;
      observer.overhear(message.text);
      talks = message.calls.length === 0 ? talks + 1 : 0;
      isLost = cutOff || (talks > 0 && message.text.trim() === '');
      const waste = talks > 0 ? wasteOfTalk(modelFreshness(message.text)) : 0;
      // The first talk after work is a report of it.
      journal.waste = isLost ? 1 : talks > 1 ? waste : 0;
    }),
  };

  const journal = {
    lastProgress: 0,
    idleSteps: 0,
    changes: 0,
    waste: 0,
    keyOf: observer.keyOf,
    isInDoubt: () => talks === 0 && !isLost && seen?.isInDoubt === true,
    follow: (ladder: Ladder, onCall: OnCall): Listeners => ({
      ...listeners,
      'call-finished': (event) => {
        readCall(event);
        const finding = seen && onCall(seen);
        if (finding && [ladder].flat()[0] === 'nudge') nudgedAt = Math.min(nudgedAt, event.step);
        return finding;
      },
    }),
    wasNudgedBefore: (step: number) => nudgedAt < step,
    claimer(ladder: Ladder) {
      const claim = { until: 0 };
      if (enforces(ladder)) claims.push(claim);
      return (untilStep: number) => {
        claim.until = untilStep;
      };
    },
    isClaimed: (step: number) => claims.some(({ until }) => until >= step),
  };
  return journal;
}

export function journalOf(run: RunView): Journal {
  run.journal ??= createJournal(run);
  return run.journal;
}
