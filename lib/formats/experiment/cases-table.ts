import Papa from 'papaparse';
import { InputError } from '../../core/errors';
import { clip, formatCount, listOf } from '../../core/format';
import { isLargerThan, LIMITS, tooLarge } from '../../core/limits';
import { withValueAt } from '../../core/paths';
import { skeletonOf } from '../../core/words';
import { DocumentError } from '../validation/problems';
import { validate } from '../validation/validate';
import { EXPERIMENT } from './limits';
import { type Case, experimentShape } from './schema';

/** A title and notes may stand above the header. */
const HEADER_WITHIN = 10;
const TOTAL = /^(?:(?:grand )?totals?|sum|合计|总计)[:：]?$/i;

const text = (cell: string) => cell;
const list = (cell: string) => cell.split(/[,;|\n，；、]/).flatMap((item) => item.trim() || []);

/** A spreadsheet gives a tool's name a capital, and a Chinese keyboard full-width letters. */
function names(cell: string, tools: readonly string[]): string[] {
  const written = cell.normalize('NFKC').split(/[\s,;|>→、]+/);
  const meant = (name: string) => tools.find((tool) => tool.toLowerCase() === name.toLowerCase());
  return written
    .filter((name) => name !== '' && name !== '-')
    .map((name) => (tools.includes(name) ? name : (meant(name) ?? name)));
}

const words = (cell: string) => list(cell.toLowerCase()).map((item) => item.replace(/[ _]/g, '-'));
const lines = (cell: string) => cell.split(/[|\n]/).flatMap((item) => item.trim() || []);

/** What cannot be read is passed on as it is, so that the schema says what is wrong with it. */
function number(cell: string): unknown {
  const value = Number(
    cell
      .normalize('NFKC')
      .replace(/^\$/, '')
      .replace(/,(?!\d{3}$)|(?<=^0),/, '.')
      .replace(',', ''),
  );
  return Number.isNaN(value) ? cell : value;
}

function yesOrNo(cell: string): unknown {
  if (/^(true|yes|y|x|1|holdout|是|✓)$/i.test(cell)) return true;
  return /^(false|no|n|0|-|否)$/i.test(cell) ? undefined : cell;
}

/** Where a column goes in a case, how its cells are read, and the headings that it goes by besides its key. */
const COLUMNS: [path: string[], read: (cell: string, tools: readonly string[]) => unknown, headings: string][] = [
  [['task'], text, 'tasks prompt input question query message 任务 问题'],
  [['name'], text, 'id title case 名称'],
  [['tags'], list, 'tag category 标签'],
  [['holdout'], yesOrNo, 'heldout 留出'],
  [['expect', 'status'], words, 'endsas 状态'],
  [['expect', 'calls'], names, 'call tool tools mustrun 工具'],
  [['expect', 'never'], names, 'mustnotrun forbidden 禁止'],
  [['expect', 'neverTries'], names, 'mustnotbetried'],
  [['expect', 'answerHas'], lines, 'answer contains answercontains 答案'],
  [['expect', 'answerLacks'], lines, ''],
  [['expect', 'fired'], words, 'mustfire'],
  [['expect', 'quiet'], words, 'mustnotfire'],
  [['expect', 'maxSteps'], number, 'moststeps'],
  [['expect', 'maxEffects'], number, ''],
  [['expect', 'maxSeconds'], number, ''],
  [['expect', 'maxCostUsd'], number, 'maxcost mostdollars'],
];

type Column = (typeof COLUMNS)[number];

function columnNamed(heading: string): Column | undefined {
  const plain = skeletonOf(clip(heading, 60)).replace(/^(expected|expect|预期|期望)/, '');
  if (plain === '') return undefined;
  return COLUMNS.find(([path, , others]) => path.at(-1)?.toLowerCase() === plain || others.split(' ').includes(plain));
}

const [TASK, CALLS] = [columnNamed('task'), columnNamed('calls')];

/** The delimiter and the row under which the most headings are known, one of them being the task's. */
function findHeader(table: string) {
  const candidates = ['\t', ';', ','].flatMap((delimiter) =>
    Papa.parse<string[]>(table, { delimiter, preview: HEADER_WITHIN }).data.map((headings, row) => {
      const columns = headings.map(columnNamed);
      return { delimiter, row, headings, columns, known: columns.filter(Boolean).length };
    }),
  );
  const ranked = candidates.toSorted((one, other) => other.known - one.known);
  const header = ranked.find(({ columns }) => columns.includes(TASK));
  if (header || !ranked[0] || ranked[0].known < 2) return header;
  throw new InputError(`Row ${ranked[0].row + 1} is a header with no task column. Head the column of tasks "task".`);
}

function caseOf(cells: string[], columns: (Column | undefined)[], row: number, tools: readonly string[]): Case[] {
  const written = columns.reduce((found, column, index) => {
    const cell = cells[index]?.trim();
    return column && cell ? withValueAt(found, column[0], column[1](cell, tools)) : found;
  }, {});
  if (!('task' in written)) throw new InputError(`Row ${row} has no task.`);
  if (cells.slice(columns.length).some((cell) => cell.trim()))
    throw new InputError(`Row ${row} has more cells than the header. Put a text that holds the delimiter in quotes.`);
  try {
    return validate(experimentShape.cases, [written]) ?? [];
  } catch (error) {
    const [problem] = error instanceof DocumentError ? error.problems : [];
    if (!problem) throw error;
    const key = problem.path.findLast((part) => typeof part === 'string');
    throw new InputError(`Row ${row}, ${key}: ${problem.message}`);
  }
}

/**
 * Reads cases from CSV or from cells pasted out of a spreadsheet. With no header, each line is a task, and a second
 * column that holds only the names of `tools` is what it must call. `notes` says what was left out.
 */
export function readCases(pasted: string, tools: readonly string[]): { cases: Case[]; notes: string[] } {
  if (isLargerThan(pasted, LIMITS.scenarioBytes)) throw tooLarge('The table', LIMITS.scenarioBytes);
  // A Markdown fence becomes a blank row, so that the others keep their numbers.
  const table = pasted.replace(/\r\n?/g, '\n').replace(/^```\w*$/gm, '');
  const header = findHeader(table);
  // In a plain list of tasks, a quotation mark is only a quotation mark.
  const fastMode = header || table.includes('\t') ? undefined : true;
  const { data, errors } = Papa.parse<string[]>(table, { delimiter: header?.delimiter ?? '\t', fastMode });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed) throw new InputError(`Row ${(unclosed.row ?? 0) + 1} has a quotation mark that does not end its cell.`);

  const filled = data.flatMap((cells, row) => (cells.some((cell) => cell.trim()) ? { cells, row } : []));
  const below = filled.filter(({ row }) => row > (header?.row ?? -1));
  const hasTotal = header && TOTAL.test(below.at(-1)?.cells[0]?.trim() ?? '');
  const rows = hasTotal ? below.slice(0, -1) : below;
  if (rows.length === 0) throw new InputError('There are no cases in it. Give one task on each line.');
  if (rows.length > EXPERIMENT.mostCases)
    throw new InputError(`There are more than the limit of ${formatCount(EXPERIMENT.mostCases)} cases.`);

  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const namesTools = rows.every(({ cells }) => names(cells[1] ?? '', tools).every((name) => tools.includes(name)));
  const guessed = Array.from({ length: width }, (_, index) => [TASK, namesTools ? CALLS : undefined][index]);
  const columns =
    header?.columns.map((column, index, all) => (all.indexOf(column) === index ? column : undefined)) ?? guessed;
  const unread = columns.flatMap((column, index) =>
    column || !rows.some(({ cells }) => cells[index]?.trim())
      ? []
      : `"${clip(header?.headings[index]?.trim() || `column ${index + 1}`, 40)}"`,
  );
  const notes = [
    ...(header && filled.length > below.length + 1
      ? [`What stands above the header, in row ${header.row + 1}, is left out.`]
      : []),
    ...(hasTotal ? ['The last row is a total, and is left out.'] : []),
    ...(unread.length > 0 ? [`Not read: ${listOf(unread)}.`] : []),
  ];
  return { cases: rows.flatMap(({ cells, row }) => caseOf(cells, columns, row + 1, tools)), notes };
}
