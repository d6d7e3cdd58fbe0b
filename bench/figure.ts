import { formatCount } from '../lib/core/format';

export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

export const SCALE = 10;
/** Linear growth is 10, give or take the noise of timing and of the processor's caches. Quadratic would be 100. */
const MOST_GROWTH = 15;

export const growth = (of: string, small: number, large: number): Figure => ({
  name: `  The growth in ${of}`,
  value: large / small,
  unit: 'times',
  atMost: MOST_GROWTH,
});

export function timeGrowth(name: string, usual: number, of: string, [small, large]: [number, number]): Figure[] {
  return [
    { name: `${name}: ${formatCount(usual)} ${of}`, value: small, unit: 'ms' },
    { name: `  ${formatCount(usual * SCALE)} ${of}`, value: large, unit: 'ms' },
    growth('time', small, large),
  ];
}
