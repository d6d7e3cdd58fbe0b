import { expect, test } from 'vitest';
import { BATCHES } from './testing/healthy-batches';
import { TRIALS } from './testing/healthy-trials';
import { WAITS } from './testing/healthy-waits';
import { CYCLES } from './testing/looping-cycles';
import { POLLS } from './testing/looping-polls';
import { RETRIES } from './testing/looping-retries';
import { SEARCHES } from './testing/looping-searches';
import { stopIn } from './testing/trace';

const LOOPS = Object.entries({ ...CYCLES, ...POLLS, ...RETRIES, ...SEARCHES });
const HEALTHY_RUNS = Object.entries({ ...BATCHES, ...TRIALS, ...WAITS });

/** In these, a new id, number or wording passes for progress. Only `max-steps` or the budget ends them soon. */
const KNOWN_MISSES = [
  'a margin that flips between two refusals, in Chinese',
  'six checks that come round with noise in them',
  'a plan that is rewritten and never carried out',
  'a login that sends it back to the start',
  'a cycle with a serial',
  'a cycle with an event number',
  'a page that is published again because a cache hides it',
  'a short wait that is long overdue',
  'a record that stays old after each update, in Chinese',
  'a cache buster',
  'a clock in words',
  'three tools in no order, all wanting what the user has',
  'one line appended again and again',
  'a button that does nothing, with a new screenshot each time',
  'a setting raised again and again against one error',
  'versions of one file',
  'a refresh that returns the same page with new refs',
  'a helper that says no in new words, in Chinese',
  'a cursor that never ends, over the same rows',
  'a helper that says no in new words each time',
  'a list that is asked for with ever larger limits',
  'an offset that runs past the end',
  'a query that is dressed up again and again',
  'a helper that is started anew for the same dead end',
];
const KNOWN_FALSE_STOPS = ['a watch on a schedule, in Chinese'];

test.each(LOOPS.filter(([name]) => !KNOWN_MISSES.includes(name)))(
  'the Loops guards stop %s, but not in its first steps',
  (_name, trace) => {
    expect(stopIn(trace)?.step).toBeGreaterThan(3);
  },
);

test.each(HEALTHY_RUNS.filter(([name]) => !KNOWN_FALSE_STOPS.includes(name)))('they spare %s', (_name, trace) => {
  expect(stopIn(trace)).toBeUndefined();
});

test('the known mistakes are still made, and so are rightly listed', () => {
  expect(LOOPS.filter(([, trace]) => !stopIn(trace)).map(([name]) => name)).toEqual(KNOWN_MISSES);
  expect(HEALTHY_RUNS.filter(([, trace]) => stopIn(trace)).map(([name]) => name)).toEqual(KNOWN_FALSE_STOPS);
});

test('an envelope around every result changes no verdict', () => {
  const wrap = (message) =>
    message.role === 'tool' ? { ...message, text: JSON.stringify({ output: message.text }) } : message;
  const changed = [...LOOPS, ...HEALTHY_RUNS].filter(([, trace]) => !stopIn(trace) !== !stopIn(trace, wrap));
  expect(changed.map(([name]) => name)).toEqual([]);
});
