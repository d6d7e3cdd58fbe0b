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

test.each(LOOPS)('the Loops guards stop %s, but not in its first steps', (_name, trace) => {
  expect(stopIn(trace)?.step).toBeGreaterThan(3);
});

test.each(HEALTHY_RUNS)('they spare %s', (_name, trace) => {
  expect(stopIn(trace)).toBeUndefined();
});

test('an envelope around every result changes no verdict', () => {
  const wrap = (message) =>
    message.role === 'tool' ? { ...message, text: JSON.stringify({ output: message.text }) } : message;
  const changed = [...LOOPS, ...HEALTHY_RUNS].filter(([, trace]) => !stopIn(trace) !== !stopIn(trace, wrap));
  expect(changed.map(([name]) => name)).toEqual([]);
});
