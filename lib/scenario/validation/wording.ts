import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { formatList } from '../../core/format';
import { nearest } from '../../core/nearest';
import { type Path, valueAt } from '../../core/paths';
import { skeletonOf } from '../../text/words';
import { MOST_PROBLEMS, type Problem, quote } from './problems';

type Issue = z.core.$ZodIssue;

const MAP = 'a map of keys and values';
const KINDS: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  bigint: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: MAP,
  record: MAP,
};

const isTypo = (typed: string, known: string) =>
  typed.length < known.length * 2 && distance(skeletonOf(typed), skeletonOf(known)) <= known.length / 3 + 1;

function shapeOf(schema: unknown): z.core.$ZodShape {
  if (schema instanceof z.ZodObject) return schema.shape;
  const isWrapper = schema instanceof z.ZodOptional || schema instanceof z.ZodPrefault;
  return isWrapper ? shapeOf(schema.unwrap()) : {};
}

function unknownKey(key: string, shape: z.core.$ZodShape, value: unknown): string {
  const known = Object.keys(shape);
  const near = nearest(key, known) ?? '';
  if (key.startsWith(`${near}:`)) return `unknown key. Put a space after the colon of "${near}".`;
  if (isTypo(key, near)) return `unknown key. Did you mean "${near}"?`;
  if (value === null && key.includes(' '))
    return 'unknown key. A comma ends a text inside { }, so put that text in quotes.';
  const lower = known.flatMap((parent) =>
    Object.keys(shapeOf(shape[parent]))
      .filter((child) => skeletonOf(child) === skeletonOf(key))
      .map((child) => `"${child}" under "${parent}"`),
  );
  if (lower.length > 0) return `unknown key. Did you mean ${formatList(lower, 'or')}?`;
  return `unknown key. The nearest is "${near}". The keys here are ${formatList(known)}.`;
}

/** Zod's issues in plain words. An unknown key gets a line each, since each has its own nearest key. */
export const reword: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys
        .slice(0, MOST_PROBLEMS)
        .map((key) => unknownKey(key, shapeOf(issue.inst), valueAt(issue.input, [key])))
        .join('\n');
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${formatList(issue.values.map(String), 'or')}`;
    case 'invalid_union': {
      if (issue.errors.length === 0) return 'must be a known kind';
      const forms = issue.errors.flatMap(([first]) => first?.message.replace('must be ', '') ?? []);
      return `must be ${formatList([...new Set(forms)], 'or')}`;
    }
    case 'invalid_key':
      return issue.issues[0]?.message;
    case 'too_small':
      if (issue.origin === 'number' || issue.origin === 'int') {
        return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
      }
      return issue.minimum === 1 ? 'is empty' : undefined;
    case 'too_big':
      if (issue.origin === 'array') return `has more than the limit of ${issue.maximum} items`;
      return issue.origin === 'string' ? undefined : `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
};

/** The likeliest fix for a value of the wrong kind, if there is one. */
function fixFor(issue: Issue, given: unknown): string | undefined {
  if (issue.code === 'invalid_union') {
    return issue.errors.flatMap(([first]) => (first && fixFor(first, given)) ?? [])[0];
  }
  const expected = issue.code === 'invalid_type' ? issue.expected : undefined;
  if (typeof given !== 'string') {
    return expected === 'string' && typeof given !== 'object' ? 'Put it in quotes.' : undefined;
  }
  if (expected === 'number' && /\d/.test(given)) return 'Write it bare, like 1500 or 0.5.';
  if (issue.code !== 'invalid_value') return undefined;
  const near = nearest(given, issue.values.map(String));
  return near && near !== given && isTypo(given, near) ? `Did you mean "${near}"?` : undefined;
}

const isOfKind = ({ code }: Issue) => code === 'invalid_type' || code === 'invalid_value' || code === 'invalid_union';

function messageFor(issue: Issue, given: unknown): string {
  if (!isOfKind(issue)) return issue.message.replace(/(?<![.?])$/, '.');
  if (given === undefined) return `is missing. It ${issue.message}.`;
  if (given === null) return `has no value. It ${issue.message}.`;
  return [`${issue.message}, not ${quote(given)}.`, fixFor(issue, given)].filter(Boolean).join(' ');
}

/** What zod found in `root`, as problems that a person can act on. */
export function toProblems(issues: readonly Issue[], root: unknown, above: Path = []): Problem[] {
  const first = issues.slice(0, MOST_PROBLEMS);
  const misspelt = new Set(first.filter(({ code }) => code === 'unrecognized_keys').map(({ path }) => path.join()));
  const problems = first.flatMap((issue): Problem[] => {
    const path = [...above, ...issue.path.filter((key) => typeof key !== 'symbol')];
    if (issue.code === 'unrecognized_keys') {
      return issue.message.split('\n').map((message, index) => ({ path: [...path, issue.keys[index] ?? ''], message }));
    }
    // A map with a misspelt key is also reported as lacking that key. One message is enough.
    if (issue.code === 'custom' && misspelt.has(issue.path.join())) return [];
    // In a union, the branch that accepted the value's type is taken as the one that was meant.
    const meant =
      issue.code === 'invalid_union' &&
      issue.errors.find((form) => form.every((each) => each.path.length > 0 || !isOfKind(each)));
    return meant ? toProblems(meant, root, path) : [{ path, message: messageFor(issue, valueAt(root, path)) }];
  });
  return problems.slice(0, MOST_PROBLEMS);
}
