import { InputError } from '../core/errors';
import { plural } from '../core/format';
import { formatPath, type Path } from '../core/paths';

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

export function describeProblem({ path, message, place }: Problem): string {
  const text = [path.length > 0 && `${formatPath(path)}:`, message].filter(Boolean).join(' ');
  return place ? `Line ${place.line}: ${text}` : text;
}

export class DocumentError extends InputError {
  constructor(readonly problems: Problem[]) {
    const more = problems.length - MOST_SHOWN;
    const lines = problems.slice(0, MOST_SHOWN).map(describeProblem);
    super([...lines, ...(more > 0 ? [`…and ${plural(more, 'more problem')}.`] : [])].join('\n'));
  }
}
