import type { createObserver, Observation } from './observer';

type Observer = ReturnType<typeof createObserver>;

/**
 * What was made of each call of one recorded run, by the call's number. Reading calls is most of the Loops guards'
 * work and depends on no setting, so a run that is judged many times is read once.
 */
export interface Tape {
  observations: Map<number, Observation>;
  keys: Map<number, number>;
  isComplete: boolean;
}

function recorded<Value>(values: Map<number, Value>, call: number): Value {
  const value = values.get(call);
  if (value === undefined) throw new Error(`Call ${call} is not on the tape.`);
  return value;
}

/** Plays a complete tape back, and records onto any other. */
export function observerOn(tape: Tape | undefined, create: () => Observer): Observer {
  if (tape?.isComplete) {
    return {
      observe: ({ call }) => recorded(tape.observations, call),
      keyOf: ({ call }) => recorded(tape.keys, call),
      prompt() {},
      hear() {},
      overhear() {},
    };
  }
  const observer = create();
  if (!tape) return observer;
  return {
    ...observer,
    observe: (event) => recorded(tape.observations.set(event.call, observer.observe(event)), event.call),
    keyOf: (event) => recorded(tape.keys.set(event.call, observer.keyOf(event)), event.call),
  };
}
