import { isMap, isNode, isScalar, isSeq } from 'yaml';
import { type Json, parseJson } from '../../core/json';
import { isLargerThan, tooLarge } from '../../core/limits';
import type { Path } from '../../core/paths';
import { DocumentError } from '../validation/problems';
import { checkBounds } from '../validation/validate';
import { type ParsedYaml, parseYaml, type Span } from './syntax';
import { keyText, toValue } from './value';

/** The key or item at the end of a path or, where it is missing, the nearest one above it. */
function spanAt({ document }: ParsedYaml, path: Path): Span {
  let node: unknown = document.contents;
  const start = document.contents?.range?.[0] ?? 0;
  let span: Span = [start, start + 1];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && keyText(key) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    // Of a list item that is a map, its first key is enough to mark.
    const marked = pair?.key ?? (isMap(node) ? (node.items[0]?.key ?? node) : node);
    if (isNode(marked) && marked.range) span = marked.range;
  }
  return span;
}

function countKeys(value: Json): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children = Object.values(value);
  return children.reduce((sum: number, child) => sum + countKeys(child), Array.isArray(value) ? 0 : children.length);
}

/** JSON is YAML too, but its own parser is far quicker. Undefined if that would hide a repeated key. */
function readJson(text: string, what: string, bytes: number): Json | undefined {
  const value = parseJson(text);
  if (value === undefined) return undefined;
  checkBounds(value, what, bytes);
  const colons = text.replace(/\\./g, '').replace(/"[^"]*"|[^":]+/g, '');
  return colons.length === countKeys(value) ? value : undefined;
}

/** Reads YAML or JSON, hands the value to `check`, and adds a line to each problem that it finds. */
export function readDocument<Checked>(
  source: string,
  what: string,
  bytes: number,
  check: (value: unknown) => Checked,
): Checked {
  if (isLargerThan(source, bytes)) throw tooLarge(what, bytes);
  const text = source.replace(/^\ufeff/, '');
  let value: unknown = readJson(text, what, bytes);
  let parsed: ParsedYaml | undefined;
  if (value === undefined) {
    parsed = parseYaml(text, what);
    value = toValue(parsed, what, bytes);
    checkBounds(value, what, bytes);
  }
  try {
    return check(value);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    const yaml = parsed ?? parseYaml(text, what);
    const problems = error.problems.map(({ path, message }) => yaml.problemAt(spanAt(yaml, path), message, path));
    throw new DocumentError(problems.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)));
  }
}
