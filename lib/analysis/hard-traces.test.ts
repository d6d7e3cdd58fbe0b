import { expect, test } from 'vitest';
import { HEALTHY } from './testing/healthy-traces';
import { LOOPING } from './testing/looping-traces';
import { MORE_HEALTHY } from './testing/more-healthy-traces';
import { MORE_LOOPING } from './testing/more-looping-traces';
import { stopIn } from './testing/trace';

test.each(Object.entries({ ...LOOPING, ...MORE_LOOPING }))('the Loops guards stop %s', (_name, trace) => {
  expect(stopIn(trace)?.step).toBeGreaterThan(3);
});

test.each(Object.entries({ ...HEALTHY, ...MORE_HEALTHY }))('the Loops guards spare %s', (_name, trace) => {
  expect(stopIn(trace)).toBeUndefined();
});
