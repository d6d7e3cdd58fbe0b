import Papa from 'papaparse';
import { InputError } from '../core/errors';
import { asText, isJsonObject, type Json, parseJson } from '../core/json';
import { callsIn, columnNamed, namesAnExpectation } from './case-columns';

/** A table with a header row, one without, or one task on each line. */
export type Layout = 'headed' | 'bare' | 'lines';

export interface Row {
  /** From 1, as a spreadsheet counts. */
  number: number;
  /** Trimmed. An empty one is ''. */
  cells: Json[];
}

export interface Table {
  /** Undefined for JSON, which can be read in only one way. */
  layout?: Layout;
  headings?: string[];
  rows: Row[];
  /** What was left out. */
  notes: string[];
}

/** A title and notes may stand above the header. */
const HEADER_WITHIN = 10;
const SAMPLE_ROWS = 50;
const DELIMITERS = ['\t', ';', ',', '|', '，'];
const TOTAL = /^(?:(?:grand )?totals?|sum|合计|总计)[:：]?$/i;
const JSON_START = /^\s*(?:\{\s*"|\[\s*[{"])/;
const COMMENT_LINE = /^ *(?:#|\/\/).*$/gm;
const YAML_OR_MARKUP = /^\s*(?:cases:\s*\n|- (?:\{ *)?[a-z_]+: |<(?:\?xml|!doctype|html|table))/;
/** A few words that end in no punctuation. */
const LABEL = /^\p{L}[\p{L}_-]*(?: [\p{L}_-]+){0,2}$/u;
/** Starts as a sentence would, and does not end as one. */
const HEADING = /^(?!\p{Ll})[\p{L} _-]+$/u;

export const isFilled = (cell: Json | undefined): cell is Json => (cell ?? '') !== '';
const widthOf = ({ cells }: Row) => cells.filter(isFilled).length;
const knownIn = ({ cells }: Row) => cells.flatMap((cell) => columnNamed(asText(cell)) ?? []);

function toRows(data: string[][]): Row[] {
  const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  return rows.filter((row) => widthOf(row) > 0);
}

function jsonRecords(text: string): Json[] {
  const whole = parseJson(text);
  if (whole === undefined) {
    return text.split('\n').flatMap((line, index) => {
      const record = line.trim() === '' ? [] : parseJson(line);
      if (record !== undefined) return record;
      throw new InputError(`It starts as JSON, but neither all of it nor line ${index + 1} alone is valid JSON.`);
    });
  }
  const isWrapper = isJsonObject(whole) && !Object.keys(whole).some((key) => columnNamed(key) === 'task');
  return (isWrapper && Object.values(whole).find(Array.isArray)) || [whole].flat();
}

/** Each key is a column. */
function jsonTable(text: string): Table {
  const records = jsonRecords(text).map((record) => (isJsonObject(record) ? record : { task: record }));
  const headings = [...new Set(records.flatMap(Object.keys))];
  const rows = records.map((record, index) => ({
    number: index + 1,
    cells: headings.map((key) => (Object.hasOwn(record, key) ? (record[key] ?? '') : '')),
  }));
  return { headings, rows, notes: [] };
}

/** Markdown's fences and rules become blank rows, so that the others keep their numbers. */
function withoutMarkdown(text: string): string {
  const unfenced = text.replace(/^```\w*$/gm, '');
  const RULE = /^(?=.*\|)(?=.*---)[ |:-]+$/m;
  return RULE.test(unfenced) ? unfenced.replace(RULE, '').replace(/^ *\||\| *$/gm, '') : unfenced;
}

interface Split {
  delimiter: string;
  rows: Row[];
  header?: Row;
}

/** The row with the most known headings. One known word under a full row is only a cell, such as the tag "question". */
function headerAmong(rows: Row[]): Row | undefined {
  const isHeader = (row: Row, index: number) =>
    knownIn(row).length > 1 ||
    (knownIn(row).includes('task') && rows.slice(0, index).every((above) => widthOf(above) < 2));
  const headers = rows.slice(0, HEADER_WITHIN).filter(isHeader);
  return headers.toSorted((one, other) => knownIn(other).length - knownIn(one).length)[0];
}

/** Whether the second column holds the names of tools, and nothing else. */
export function namesTools(rows: Row[], tools: readonly string[]): boolean {
  const named = rows.flatMap(({ cells }) => callsIn(cells[1] ?? '', tools));
  return named.length > 0 && named.every(({ tool }) => tools.includes(tool));
}

/** Prose has a space after a comma or semicolon, unless it stands inside a number. */
function hasColumns({ delimiter, rows }: Split, lines: string[], tools: readonly string[]): boolean {
  const [first] = rows;
  if (!first || rows.every((row) => widthOf(row) < 2)) return false;
  if (delimiter === '\t') return true;
  if (rows.length < 2) return false;
  if (delimiter === '，') return knownIn(first).length > 0;
  const tight = new RegExp(`(?<!\\d)[${delimiter}](?! )|[${delimiter}](?![ \\d])`);
  if (lines.filter((line) => tight.test(line)).length > lines.length / 2) return true;

  const top = rows.slice(0, -1).find((row) => widthOf(row) > 1);
  if (!top) return false;
  const isEven = rows.every(({ cells }) => cells.length === first.cells.length);
  if (isEven && (delimiter === '|' || namesTools(rows, tools))) return true;
  // Prose may show any one of these signs of a table, but hardly two.
  const signs = [
    isEven,
    tight.test(lines[rows.indexOf(top)] ?? ''),
    readsAsHeadings(top),
    top.cells
      .slice(1)
      .map(asText)
      .some((cell) => columnNamed(cell) || (HEADING.test(cell) && namesAnExpectation(cell))),
  ];
  return signs.filter(Boolean).length > 1;
}

/** "Utterance, Gold label" does, and "Hello, refund me" does not. */
function readsAsHeadings(row: Row): boolean {
  const cells = row.cells.map(asText);
  const hasCapital = new Set(cells.map((cell) => /^\p{Lu}/u.test(cell)));
  return knownIn(row).length > 0 || (cells.every((cell) => LABEL.test(cell)) && hasCapital.size === 1);
}

/** Such as "Customer message", over a single column. */
function headsTasks(line: string): boolean {
  const words = line.trim().split(' ');
  return words.length === 2 && LABEL.test(line.trim()) && columnNamed(words[1] ?? '') === 'task';
}

/** The way of splitting that finds a header, or else one that finds columns. */
function findSplit(text: string, tools: readonly string[], isTable: boolean): Split | undefined {
  const splits = DELIMITERS.map((delimiter) => {
    const rows = toRows(Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS }).data);
    return { delimiter, rows, header: headerAmong(rows) };
  });
  const known = ({ header }: Split) => (header ? knownIn(header).length : 0);
  const [best] = splits.toSorted((one, other) => known(other) - known(one));
  if (best?.header) return best;
  const lines = text.split('\n', SAMPLE_ROWS).filter((line) => line.trim());
  const found = splits.find((split) => hasColumns(split, lines, tools));
  if (found) return found;
  if (headsTasks(lines[0] ?? '')) return splits[0];
  if (!isTable) return undefined;
  return splits.find(({ rows }) => rows.some((row) => widthOf(row) > 1)) ?? splits[0];
}

/** Columns that were lined up with spaces. */
function withTabs(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  const isAligned = lines.length > 1 && !text.includes('\t') && lines.every((line) => /\S {2,}\S/.test(line));
  const headings = lines[0]?.trim().split(/ {2,}/) ?? [];
  return isAligned && headings.every((cell) => LABEL.test(cell)) ? text.replace(/(?<=\S) {2,}/g, '\t') : text;
}

function parseRows(text: string, delimiter: string): Row[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed) throw new InputError(`Row ${(unclosed.row ?? 0) + 1} has a quotation mark that does not end its cell.`);
  return toRows(data);
}

function headedTable(all: Row[], header: Row | undefined): Table {
  const { number = 0, cells = [] } = header ?? all.find((row) => widthOf(row) > 1) ?? all[0] ?? {};
  const below = all.filter((row) => row.number > number);
  const hasTotal = TOTAL.test(asText(below.at(-1)?.cells[0] ?? ''));
  const notes = [
    all.length > below.length + 1 && `What stands above the header, in row ${number}, is left out.`,
    hasTotal && 'The last row is a total, and is left out.',
  ].filter((note) => note !== false);
  return { layout: 'headed', headings: cells.map(asText), rows: hasTotal ? below.slice(0, -1) : below, notes };
}

/** Splits CSV, cells from a spreadsheet, a Markdown table, JSON or JSONL into rows. `layout` is the user's choice. */
export function readTable(pasted: string, tools: readonly string[], layout?: Layout): Table {
  const plain = withoutMarkdown(pasted.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  const uncommented = plain.replace(COMMENT_LINE, '');
  if (JSON_START.test(uncommented)) return jsonTable(uncommented);
  if (YAML_OR_MARKUP.test(uncommented))
    throw new InputError('This is YAML, XML or HTML. Give the cases as CSV or JSON.');

  const text = withTabs(plain);
  const split = layout === 'lines' ? undefined : findSplit(text, tools, layout !== undefined);
  // In a plain list of tasks, a quotation mark is only a quotation mark.
  if (!split) return { layout: 'lines', rows: toRows(plain.split('\n').map((line) => [line])), notes: [] };

  const rows = parseRows(text, split.delimiter);
  const isBare = layout ? layout === 'bare' : !split.header && (rows.length === 1 || namesTools(rows, tools));
  return isBare ? { layout: 'bare', rows, notes: [] } : headedTable(rows, split.header);
}
