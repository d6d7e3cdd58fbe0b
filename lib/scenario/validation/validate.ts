import * as z from 'zod';
import { byteLength } from '../../core/bytes';
import { InputError } from '../../core/errors';
import { LIMITS, tooDeep, tooLarge } from '../../core/limits';
import { type Path, valueAt, withValueAt } from '../../core/paths';
import { DocumentError, MOST_PROBLEMS } from './problems';
import { reword, toProblems } from './wording';

// Compiling a schema needs `eval`, which the page's security policy forbids.
z.config({ jitless: true });

function attempt<Output>(schema: z.ZodType<Output>, value: unknown) {
  try {
    return schema.safeParse(value, { error: reword });
  } catch (error) {
    // Zod passes its issues as arguments, and some 100,000 of them overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    throw new InputError('There are too many problems to list. Try it with its longest list or map cut short.');
  }
}

/** The places where a number was wanted and something else was found. */
function numberPathsIn(issues: readonly z.core.$ZodIssue[], above: Path = []): Path[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...(issue.path as Path)];
    if (issue.code === 'invalid_union') return numberPathsIn(issue.errors.flat(), path);
    return issue.code === 'invalid_type' && issue.expected === 'number' ? [path] : [];
  });
}

export function validate<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = attempt(schema, value);
  if (result.success) return result.data;
  // A setting, such as a limit, is a plain number however many digits it was written with.
  const tooLong = numberPathsIn(result.error.issues).filter((path) => typeof valueAt(value, path) === 'bigint');
  if (tooLong.length > 0 && tooLong.length <= MOST_PROBLEMS) {
    return validate(
      schema,
      tooLong.reduce((root, path) => withValueAt(root, path, Number(valueAt(root, path))), value),
    );
  }
  throw new DocumentError(toProblems(result.error.issues, value));
}

/** Stops at the first step past a limit, so a few aliases that unpack into gigabytes cost next to nothing. */
export function checkBounds(root: unknown, what: string, bytes: number): void {
  let size = 0;
  const visit = (value: unknown, depth: number): void => {
    size += typeof value === 'string' ? byteLength(value) : 1;
    if (size > bytes) throw tooLarge(`${what}, unpacked,`, bytes);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw tooDeep(what);
    if (!Array.isArray(value)) for (const key of Object.keys(value)) size += byteLength(key);
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 1);
}
