import { byteLength } from './bytes';
import { InputError } from './errors';

export const MEGABYTE = 1024 * 1024;

/** Input past these is refused. They hold with every guard off. */
export const LIMITS = {
  scenarioBytes: 5 * MEGABYTE,
  depth: 64,
  tools: 256,
  resultBytes: 10 * MEGABYTE,
  steps: 100_000,
  logBytes: 200 * MEGABYTE,
  assignedLessons: 30,
  nameLength: 80,
  handBacks: 500,
} as const;

export function isLargerThan(text: string, bytes: number): boolean {
  // A UTF-16 unit takes one to three bytes, so only texts near the limit need encoding.
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || byteLength(text) > bytes;
}

export function formatMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export function tooLarge(what: string, bytes: number): InputError {
  return new InputError(`${what} is larger than the limit of ${formatMegabytes(bytes)}.`);
}

export function tooDeep(what: string): InputError {
  return new InputError(`${what} is nested deeper than the limit of ${LIMITS.depth} levels.`);
}

export const RESULT_TOO_LARGE = `The result is larger than the limit of ${formatMegabytes(LIMITS.resultBytes)} for one tool result.`;
