import * as z from 'zod';
import { InputError } from '../core/errors';
import { clip, listOf } from '../core/format';
import { formatMegabytes, LIMITS } from '../core/limits';
import { nearest } from '../core/nearest';
import type { Path } from '../core/paths';
import { DocumentError, type Problem } from './problems';

// Compiling a schema needs `eval`, which the page's security policy forbids.
z.config({ jitless: true });

const KINDS: Record<string, string> = {
  string: 'text (put it in quotes)',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
};

const quote = (value: unknown) => clip(JSON.stringify(value) ?? 'nothing', 60);

/** Zod's issues in plain words. An unknown key gets a line each, since each has its own nearest key. */
const reword: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return issue.keys.map((key) => `unknown key. Did you mean "${nearest(key, known)}"?`).join('\n');
    }
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing';
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${quote(issue.input)}`;
    case 'invalid_value':
      return `must be ${listOf(issue.values.map(String), 'or')}, not ${quote(issue.input)}`;
    case 'too_small':
      return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'is empty';
    case 'too_big':
      return issue.origin === 'number' ? `must be at most ${issue.maximum}` : undefined;
    default:
      return undefined;
  }
};

function problemsOf(issue: z.core.$ZodIssue, above: Path): Problem[] {
  const path = [...above, ...issue.path.filter((key) => typeof key !== 'symbol')];
  if (issue.code === 'unrecognized_keys') {
    const messages = issue.message.split('\n');
    return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? 'unknown key.' }));
  }
  // Of a union's forms, the one that got past the value's own type is the one that was meant.
  const meant =
    issue.code === 'invalid_union' &&
    issue.errors.find((issues) => issues.every((each) => each.path.length > 0 || each.code === 'unrecognized_keys'));
  if (meant) return meant.flatMap((each) => problemsOf(each, path));
  return [{ path, message: issue.message.replace(/(?<![.?])$/, '.') }];
}

export function validate<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value, { error: reword });
  if (result.success) return result.data;
  throw new DocumentError(result.error.issues.flatMap((issue) => problemsOf(issue, [])));
}

export function tooLarge(what: string, bytes: number): InputError {
  return new InputError(`${what} is larger than the limit of ${formatMegabytes(bytes)}.`);
}

export function tooDeep(what: string): InputError {
  return new InputError(`${what} is nested deeper than the limit of ${LIMITS.depth} levels.`);
}

/** Stops at the first step past a limit, so a few aliases that unpack into gigabytes cost next to nothing. */
export function checkBounds(root: unknown, what: string, bytes: number): void {
  let size = 0;
  const visit = (value: unknown, depth: number): void => {
    size += typeof value === 'string' ? value.length : 1;
    if (size > bytes) throw tooLarge(`${what}, unpacked,`, bytes);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw tooDeep(what);
    if (!Array.isArray(value)) for (const key of Object.keys(value)) size += key.length;
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 1);
}

export function decodeText(bytes: ArrayBuffer | Uint8Array, what: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${what} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}
