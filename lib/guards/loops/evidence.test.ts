import { expect, test } from 'vitest';
import { nameSteps } from './evidence';

test('steps are listed while the evidence holds them all, and counted after that', () => {
  expect(nameSteps([4, 5, 6], 3)).toBe('Steps 4, 5 and 6');
  expect(nameSteps([7, 8, 9, 10, 11, 12, 13, 14, 15, 16], 12)).toBe('12 tries up to step 16');
});
