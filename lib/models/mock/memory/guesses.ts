import { overlap, termsOf } from '../../../text/terms';
import { TASK } from '../draft/words';
import { READING_LIMIT } from '../reading/task';
import { type Attempt, shows } from './attempt';
import type { Memory } from './memory';

const linesOf = ({ text }: Attempt) => text.slice(0, READING_LIMIT).split('\n');

/** The lines of results that say much what a guess says. */
export function echoesOf(memory: Memory): { attempt: Attempt; line: string }[] {
  const guesses = memory.task.guesses.map((text) => termsOf(text.replace(TASK.guess, ' ')));
  if (guesses.length === 0) return [];
  const echoes = (said: Set<string>) => guesses.some((guess) => overlap(guess, said) * 2 > guess.size);
  return memory.recent
    .filter((attempt) => shows(attempt, 'succeeded') && attempt.tool?.reads)
    .flatMap((attempt) => linesOf(attempt).flatMap((line) => (echoes(termsOf(line)) ? [{ attempt, line }] : [])));
}

/** The echoes that are about something else: other lines of the result name what was asked about, and they do not. */
export function strayEchoes(memory: Memory): string[] {
  return echoesOf(memory).flatMap(({ attempt, line }) => {
    const subject = Object.values(attempt.args ?? {}).find((value) => typeof value === 'string');
    return subject && !line.includes(subject) && attempt.text.includes(subject) ? [line] : [];
  });
}
