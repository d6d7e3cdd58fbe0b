import { WORDS } from './vocabulary';

const LONGEST = 4000;
/** In a longer text, a number of things is seldom the size of the job. */
const SHORT_ORDER = 200;
/** However many repetitions are asked for, they are taken to be no more than this. */
const MOST = 100;

/** In each language, the words for 1 to 20 in order. */
const SPELLED = [...WORDS.repetitions.counts];

/** The most repetitions that a person's words ask for, as in "ping it ten times", or 0. */
export function repetitionsAskedIn(words: string): number {
  const text = words.slice(0, LONGEST).toLowerCase();
  const things = text.length <= SHORT_ORDER ? text.match(WORDS.repetitions.counted) : null;
  const matches = [...(text.match(WORDS.repetitions.asked) ?? []), ...(things ?? [])];
  const counts = matches.map((count) => Number(count) || (SPELLED.indexOf(count) % 20) + 1);
  return Math.min(Math.max(0, ...counts), MOST);
}
