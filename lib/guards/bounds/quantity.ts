import * as z from 'zod';
import { exactNumber } from '../../core/big-integers';

const DAY_MS = 86_400_000;
const DATE = /\d{4}[-/年]\d\d?[-/月]\d\d?日?(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?)?/g;
const NUMBER = /^([+-]?)[$€£¥]? ?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[+-]?\d+)?) ?(?:元|usd|d|days?|天)?$/i;
const isoDate = z.iso.date();

/** A number, also as people write one: "1,200.50", "$30", "90 days". */
export function numberIn(value: string): number | bigint | undefined {
  const [, sign = '', digits] = NUMBER.exec(value.normalize('NFKC').trim()) ?? [];
  return digits === undefined ? undefined : exactNumber(sign + digits.replaceAll(',', ''));
}

function timeOf(written: string): number {
  const [date = '', time = '00:00'] = written.split(/[T ]/);
  const day = (date.match(/\d+/g) ?? []).map((part) => part.padStart(2, '0')).join('-');
  if (!isoDate.safeParse(day).success) return Number.NaN;
  // biome-ignore lint/style/noRestrictedGlobals: it reads no clock, and without a zone it is told to use UTC.
  return Date.parse(`${day}T${time}${/[Z+-]/.test(time) ? '' : 'Z'}`);
}

/** The days between the two dates that a text holds. Undefined unless it holds just two, and both are real. */
export function daysIn(text: string): number | undefined {
  const [from = Number.NaN, to = Number.NaN, ...more] = (text.match(DATE) ?? []).map(timeOf);
  const days = Math.abs(to - from) / DAY_MS;
  return more.length > 0 || Number.isNaN(days) ? undefined : days;
}
