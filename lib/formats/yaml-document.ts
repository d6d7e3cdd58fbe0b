import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { InputError, messageOf } from '../core/errors';
import { parseJson } from '../core/json';
import { formatMegabytes, isLargerThan } from '../core/limits';
import type { Path } from '../core/paths';
import { DocumentError, type Place } from './problems';
import { checkBounds, tooDeep, tooLarge } from './validate';

function parse(text: string) {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
  const placeOf = ([start, end]: readonly [number, number, ...number[]]): Place => {
    const [from, to] = [lineCounter.linePos(start), lineCounter.linePos(end)];
    return { line: from.line, column: from.col, endLine: to.line, endColumn: to.col };
  };
  return { document, placeOf };
}

/** The key at the end of a path or, where it is missing, the nearest one above it. */
function rangeAt(document: Document, path: Path) {
  for (let length = path.length; length > 0; length--) {
    const parent = document.getIn(path.slice(0, length - 1), true);
    const key = String(path[length - 1]);
    const node = isMap(parent)
      ? parent.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key)?.key
      : document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range;
  }
  return undefined;
}

function parseYaml(text: string, what: string, bytes: number): unknown {
  const { document, placeOf } = parse(text);
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(what);
  if (error) {
    // Only the first: the rest are mostly its echoes.
    const message = error.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : error.message;
    throw new DocumentError([{ path: [], message: `this is not valid YAML: ${message}.`, place: placeOf(error.pos) }]);
  }
  try {
    return document.toJS({ maxAliasCount: 10_000 });
  } catch (cause) {
    const isBomb = /alias count/.test(messageOf(cause));
    const problem = isBomb
      ? `has aliases that unpack past the limit of ${formatMegabytes(bytes)}`
      : `is not valid YAML: ${messageOf(cause)}`;
    throw new InputError(`${what} ${problem}.`);
  }
}

/** Reads YAML or JSON, hands the value to `check`, and adds a line to each problem that it finds. */
export function readDocument<Checked>(
  text: string,
  what: string,
  bytes: number,
  check: (value: unknown) => Checked,
): Checked {
  if (isLargerThan(text, bytes)) throw tooLarge(what, bytes);
  // JSON is YAML too, but its own parser is a hundred times quicker.
  const value = parseJson(text) ?? parseYaml(text, what, bytes);
  checkBounds(value, what, bytes);
  try {
    return check(value);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    const { document, placeOf } = parse(text);
    throw new DocumentError(
      error.problems.map((problem) => {
        const range = rangeAt(document, problem.path);
        return range ? { ...problem, place: placeOf(range) } : problem;
      }),
    );
  }
}
