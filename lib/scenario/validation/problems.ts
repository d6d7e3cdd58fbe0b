import { InputError } from '../../core/errors';
import { clip, plural } from '../../core/format';
import { stringifyJson } from '../../core/json';
import { formatPath, type Path } from '../../core/paths';

export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** One thing wrong with a document, and where. */
export interface Problem {
  path: Path;
  message: string;
  place?: Place;
}

const MOST_SHOWN = 10;

/** Past this many, problems are not worded or placed: a file may hold a million. */
export const MOST_PROBLEMS = 100;

/** A value from outside, short enough for a message. */
export function quote(value: unknown): string {
  return clip(typeof value === 'number' ? String(value) : (stringifyJson(value) ?? 'nothing'), 60);
}

export function describeProblem({ path, message, place }: Problem): string {
  const text = [path.length > 0 && `${clip(formatPath(path), 200)}:`, message].filter(Boolean).join(' ');
  return place ? `Line ${place.line}: ${text}` : text;
}

export class DocumentError extends InputError {
  constructor(readonly problems: Problem[]) {
    const more = problems.length - MOST_SHOWN;
    const lines = problems.slice(0, MOST_SHOWN).map(describeProblem);
    if (more > 0) lines.push(`…and ${problems.length < MOST_PROBLEMS ? plural(more, 'more problem') : 'many more'}.`);
    super(lines.join('\n'));
  }
}
