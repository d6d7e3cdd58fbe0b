import { expect, test } from 'vitest';
import { COMMON_HEALTHY } from './testing/common-healthy-traces';
import { COMMON_LOOPING } from './testing/common-looping-traces';
import { HEALTHY } from './testing/healthy-traces';
import { LOOPING } from './testing/looping-traces';
import { MORE_HEALTHY } from './testing/more-healthy-traces';
import { MORE_LOOPING } from './testing/more-looping-traces';
import { NOISY_LOOPING } from './testing/noisy-looping-traces';
import { stopIn } from './testing/trace';
import { UNLABELLED_HEALTHY } from './testing/unlabelled-healthy-traces';

const LOOPS = Object.entries({ ...LOOPING, ...MORE_LOOPING, ...COMMON_LOOPING, ...NOISY_LOOPING });
const HEALTHY_RUNS = Object.entries({ ...HEALTHY, ...MORE_HEALTHY, ...COMMON_HEALTHY, ...UNLABELLED_HEALTHY });

test.each(LOOPS)('the Loops guards stop %s, but not in its first steps', (_name, trace) => {
  expect(stopIn(trace)?.step).toBeGreaterThan(3);
});

test.each(HEALTHY_RUNS)('they spare %s', (_name, trace) => {
  expect(stopIn(trace)).toBeUndefined();
});
