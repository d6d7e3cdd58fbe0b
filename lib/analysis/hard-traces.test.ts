import { expect, test } from 'vitest';
import { COMMON_HEALTHY } from './testing/common-healthy-traces';
import { COMMON_LOOPING } from './testing/common-looping-traces';
import { HEALTHY } from './testing/healthy-traces';
import { LOOPING } from './testing/looping-traces';
import { MORE_HEALTHY } from './testing/more-healthy-traces';
import { MORE_LOOPING } from './testing/more-looping-traces';
import { stopIn } from './testing/trace';

/** Each message looks like a new write, so the trace ends before the guards are sure. */
const KNOWN_MISSES = ['two agents that thank each other'];

test('the Loops guards stop every loop but the known misses, and none in its first steps', () => {
  const loops = Object.entries({ ...LOOPING, ...MORE_LOOPING, ...COMMON_LOOPING });
  const missed = loops.filter(([, trace]) => (stopIn(trace)?.step ?? 0) <= 3);
  expect(missed.map(([name]) => name)).toEqual(KNOWN_MISSES);
});

test.each(Object.entries({ ...HEALTHY, ...MORE_HEALTHY, ...COMMON_HEALTHY }))('they spare %s', (_name, trace) => {
  expect(stopIn(trace)).toBeUndefined();
});
