import { InputError, inputProblem, withPlace } from '../core/errors';
import { clip, formatCount, formatList } from '../core/format';
import { asText, isJsonObject, type Json } from '../core/json';
import { isLargerThan, LIMITS, tooLarge } from '../core/limits';
import { EXPERIMENT } from '../scenario/experiment-limits';
import { type Case, experimentShape } from '../scenario/experiment-schema';
import { DocumentError } from '../scenario/validation/problems';
import { validate } from '../scenario/validation/validate';
import {
  COLUMN_KEYS,
  COLUMNS,
  type ColumnKey,
  columnNamed,
  type NamedCall,
  namesAnExpectation,
  namesARemark,
  type RowValues,
} from './case-columns';
import { isFilled, type Layout, namesTools, type Row, readTable, type Table } from './parse-table';

export type Meaning = ColumnKey | 'left-out';

export interface Column {
  index: number;
  title: string;
  /** Its first cell that is not empty. */
  sample: string;
  /** Undefined until the user says. */
  meaning?: Meaning;
}

/** What the user has said of a table. `meanings` go by the index of the column. */
export interface TableChoices {
  layout?: Layout;
  meanings?: Record<number, Meaning>;
}

const MOST_COLUMNS = 200;

const formatTitles = (columns: Column[]) => formatList(columns.map(({ title }) => `"${title}"`));

/** With no header, the first column is the task, and a second that holds only the names of tools is what must run. */
function bareMeanings({ rows }: Table, tools: readonly string[]): (Meaning | undefined)[] {
  return ['task', namesTools(rows, tools) ? 'calls' : undefined];
}

/** Until the task's column is known, any other might be it. So might any but a remark be the missing expectation. */
function headedMeanings(headings: string[], chosen: Meaning[]): (Meaning | undefined)[] {
  const keys = headings.map(columnNamed);
  const known = [...keys, ...chosen].filter((key) => key !== undefined && key !== 'left-out');
  const [hasTask, hasExpectation] = [known.includes('task'), known.some(namesAnExpectation)];
  return headings.map((heading, index) => {
    const key = keys[index];
    if (key && keys.indexOf(key) === index) return key;
    const isSpare = !namesAnExpectation(heading) && (hasExpectation || namesARemark(heading));
    return hasTask && isSpare ? 'left-out' : undefined;
  });
}

/** The columns that hold something. */
function readColumns(table: Table, tools: readonly string[], chosen: TableChoices['meanings'] = {}): Column[] {
  const { headings, rows } = table;
  if (rows.length === 0) throw new InputError('There are no cases in it. Give one task on each line.');
  if (rows.length > EXPERIMENT.mostCases)
    throw new InputError(`There are more than the limit of ${formatCount(EXPERIMENT.mostCases)} cases.`);
  const width = headings?.length ?? Math.max(...rows.map(({ cells }) => cells.length));
  const guessed = headings ? headedMeanings(headings, Object.values(chosen)) : bareMeanings(table, tools);
  const columns = Array.from({ length: width }).flatMap((_, index) => {
    const sample = rows.find(({ cells }) => isFilled(cells[index]))?.cells[index];
    if (sample === undefined && guessed[index] !== 'task') return [];
    const title = clip(headings?.[index] || `column ${index + 1}`, 40);
    return { index, title, sample: clip(asText(sample ?? ''), 120), meaning: chosen[index] ?? guessed[index] };
  });
  if (columns.length > MOST_COLUMNS) throw new InputError(`There are more than the limit of ${MOST_COLUMNS} columns.`);
  return columns;
}

/** A map goes with the one tool that must run, and a list with the tools in their order. */
function withArguments(calls: NamedCall[], given: Json | undefined): NamedCall[] {
  if (given === undefined) return calls;
  const each = [given].flat();
  if (each.length !== calls.length)
    throw new InputError('the arguments need one JSON object for each tool that must run, in the same order.');
  return calls.map((call, index) => ({ ...call, arguments: each[index] }));
}

const hasArguments = ({ arguments: given }: NamedCall) =>
  isJsonObject(given) ? Object.keys(given).length > 0 : given !== undefined;

function buildExpectation({ expect = {}, calls, arguments: given, never, ...others }: RowValues): unknown {
  if (!isJsonObject(expect)) return expect;
  const callsWith = withArguments(calls ?? [], given).filter(hasArguments);
  const neverWith = never?.filter(hasArguments) ?? [];
  const expectation = {
    ...expect,
    ...others,
    ...(calls && { calls: calls.map(({ tool }) => tool) }),
    ...(never && { never: never.flatMap((call) => (hasArguments(call) ? [] : call.tool)) }),
    ...(callsWith.length > 0 && { callsWith }),
    ...(neverWith.length > 0 && { neverWith }),
  };
  return Object.keys(expectation).length > 0 ? expectation : undefined;
}

function uncheckedCase({ cells }: Row, columns: Column[], tools: readonly string[]) {
  const entries = columns.flatMap(({ index, meaning = 'left-out' }) => {
    const cell = cells[index];
    return meaning !== 'left-out' && isFilled(cell) ? [[meaning, COLUMNS[meaning].read(cell, tools)]] : [];
  });
  const { task, name, tags, holdout, ...expected }: RowValues = Object.fromEntries(entries);
  const fields = Object.entries({ name, task, expect: buildExpectation(expected), tags, holdout });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function readCase(row: Row, { headings }: Table, columns: Column[], tools: readonly string[]): Case[] {
  const place = `Row ${row.number}`;
  const written = withPlace(`${place}:`, () => uncheckedCase(row, columns, tools));
  if (!('task' in written)) throw new InputError(`${place} has no task.`);
  if (headings && row.cells.slice(headings.length).some(isFilled))
    throw new InputError(`${place} has more cells than the header. Put a text that holds the delimiter in quotes.`);
  try {
    return validate(experimentShape.cases, [written]) ?? [];
  } catch (error) {
    const [problem] = error instanceof DocumentError ? error.problems : [];
    if (!problem) throw error;
    const key = problem.path.findLast((part) => typeof part === 'string');
    throw new InputError(`${place}, ${key}: ${problem.message}`);
  }
}

function readCaseRows(table: Table, columns: Column[], tools: readonly string[]) {
  const meaning = (wanted: Meaning) => columns.filter((column) => column.meaning === wanted);
  if (meaning('task').length === 0) throw new InputError('One column must be the task.');
  const twice = COLUMN_KEYS.map(meaning).find((same) => same.length > 1);
  if (twice) throw new InputError(`${formatTitles(twice)} cannot be the same thing.`);
  const unread = meaning('left-out');
  return {
    cases: table.rows.flatMap((row) => readCase(row, table, columns, tools)),
    notes: unread.length > 0 ? [...table.notes, `Not read: ${formatTitles(unread)}.`] : table.notes,
  };
}

function openTable(text: string, tools: readonly string[], { layout, meanings }: TableChoices = {}) {
  if (isLargerThan(text, LIMITS.scenarioBytes)) throw tooLarge('The table', LIMITS.scenarioBytes);
  const table = readTable(text, tools, layout);
  const columns = readColumns(table, tools, meanings);
  return { table, columns, unknown: columns.filter(({ meaning }) => !meaning) };
}

/** Reads cases where nobody can be asked what a column is. `notes` says what was left out. */
export function readCases(text: string, tools: readonly string[]): { cases: Case[]; notes: string[] } {
  const { table, columns, unknown } = openTable(text, tools);
  if (unknown.length === 0) return readCaseRows(table, columns, tools);
  throw new InputError(
    `Its columns are ${formatTitles(columns)}, and it is not clear what to do with ${formatTitles(unknown)}. ` +
      `Head the column of tasks "task", and each other one by one of these, once: ${COLUMN_KEYS.slice(1).join(', ')}. ` +
      'A column headed "notes" is left out.',
  );
}

export interface TablePreview {
  layout?: Layout;
  columns: Column[];
  /** What a column can be, with a label for each. */
  meanings: [Meaning, string][];
  /** Undefined while a column has no meaning, or there is a problem. */
  cases?: Case[];
  notes?: string[];
  problem?: string;
}

/** Shows how a table is read, so that the user can correct it. */
export function previewCases(text: string, tools: readonly string[], choices: TableChoices): TablePreview {
  const labelled = COLUMN_KEYS.map((key): [Meaning, string] => [key, COLUMNS[key].label]);
  const meanings: TablePreview['meanings'] = [...labelled, ['left-out', 'Leave it out']];
  const preview: TablePreview = { layout: choices.layout ?? 'headed', columns: [], meanings };
  try {
    const { table, columns, unknown } = openTable(text, tools, choices);
    Object.assign(preview, { layout: table.layout, columns });
    return unknown.length > 0 ? preview : { ...preview, ...readCaseRows(table, columns, tools) };
  } catch (error) {
    return { ...preview, problem: inputProblem(error) };
  }
}
