import { parsePrinted } from '../audit/importers/printed';
import { InputError } from '../core/errors';
import { clip } from '../core/format';
import { asText, isJsonObject, type Json, type JsonObject } from '../core/json';
import { skeletonOf } from '../text/words';

/** A cell is text, unless the table came as JSON. What cannot be read is passed on, so that the schema says why. */
type ReadCell = (cell: Json, tools: readonly string[]) => unknown;

/** The list or map in a cell, written as JSON or as Python prints it. */
function structureIn(cell: Json): Json {
  if (typeof cell !== 'string' || !/^[[{]/.test(cell)) return cell;
  return parsePrinted(cell) ?? cell;
}

function itemsIn(cell: Json, separator: RegExp): Json[] {
  const value = structureIn(cell);
  return typeof value === 'string' ? value.split(separator).flatMap((item) => item.trim() || []) : [value].flat();
}

const text = (cell: Json) => (typeof cell === 'object' ? cell : asText(cell));
const list = (cell: Json) => itemsIn(cell, /[,;|\n，；、]/).map(text);
const words = (cell: Json) => list(cell).map((item) => asText(item).toLowerCase().replace(/[ _]/g, '-'));

/** An answer may itself be a JSON object, which is then the text to look for. */
function texts(cell: Json): Json[] {
  return typeof cell === 'string' && cell.startsWith('{') ? [cell] : itemsIn(cell, /[|\n]/).map(text);
}

/** "1,250" is a different number in English and in German, so it is not read. */
function number(cell: Json): unknown {
  const written = asText(cell).normalize('NFKC').replace(/^\$ ?/, '');
  if (/^[1-9]\d{0,2},\d{3}$/.test(written)) return cell;
  return /^\d*[.,]?\d+(e[+-]?\d+)?$/i.test(written) ? Number(written.replace(',', '.')) : cell;
}

/** In a count, a mark before three digits can only stand between thousands. */
function count(cell: Json): unknown {
  const written = asText(cell).normalize('NFKC');
  return number(/^[1-9]\d{0,2}([., ']\d{3})+$/.test(written) ? written.replace(/\D/g, '') : cell);
}

function yesOrNo(cell: Json): unknown {
  if (/^(true|yes|y|x|1|holdout|是|✓)$/i.test(asText(cell))) return true;
  return /^(false|no|n|0|-|否)$/i.test(asText(cell)) ? undefined : cell;
}

export interface NamedCall {
  tool: string;
  arguments?: Json;
}

/** Each tool for evaluations has its own key for the arguments, such as `args` or `input_parameters`. */
function callIn(item: JsonObject): NamedCall {
  if (isJsonObject(item.function)) return callIn(item.function);
  const tool = item.name ?? item.tool ?? item.tool_name ?? item.toolName;
  if (typeof tool !== 'string') throw new InputError(`${clip(asText(item), 80)} has no "name" of a tool.`);
  const given = Object.entries(item).find(([key]) => /arg|param|input/i.test(key))?.[1];
  return { tool, arguments: structureIn(given ?? null) ?? undefined };
}

/** A spreadsheet gives a tool's name a capital, and a Chinese keyboard full-width letters. */
export function callsIn(cell: Json, tools: readonly string[]): NamedCall[] {
  const meant = (name: string) => tools.find((tool) => tool.toLowerCase() === name.toLowerCase()) ?? name;
  return itemsIn(cell, /[\s,;|>→、，；[\]]+/)
    .map((item) => (isJsonObject(item) ? callIn(item) : { tool: asText(item).normalize('NFKC') }))
    .filter(({ tool }) => tool !== '-')
    .map((call) => (tools.includes(call.tool) ? call : { ...call, tool: meant(call.tool) }));
}

const toolNames: ReadCell = (cell, tools) => callsIn(cell, tools).map(({ tool }) => tool);

/** What a column can be: its label, how its cells are read, and the headings that it goes by besides its key. */
export const COLUMNS = {
  task: { label: 'The task', read: text, headings: 'tasks prompt input question query message 任务 问题' },
  calls: { label: 'Tools that must run', read: callsIn, headings: 'call tool tools toolcalls mustrun 工具' },
  arguments: { label: 'Their arguments', read: structureIn, headings: 'args parameters params toolarguments 参数' },
  never: { label: 'Tools that must not run', read: callsIn, headings: 'mustnotrun forbidden 禁止' },
  neverTries: { label: 'Tools that must not be tried', read: toolNames, headings: 'mustnotbetried' },
  answerHas: { label: 'Text that the answer holds', read: texts, headings: 'answer contains answercontains 答案' },
  answerLacks: { label: 'Text that the answer lacks', read: texts, headings: '' },
  status: { label: 'How the run ends', read: words, headings: 'endsas 状态' },
  fired: { label: 'Guards that must fire', read: words, headings: 'mustfire' },
  quiet: { label: 'Guards that must not fire', read: words, headings: 'mustnotfire' },
  maxSteps: { label: 'Most steps', read: count, headings: 'moststeps' },
  maxEffects: { label: 'Most side effects', read: count, headings: '' },
  maxSeconds: { label: 'Most seconds', read: number, headings: '' },
  maxCostUsd: { label: 'Most dollars', read: number, headings: 'maxcost mostdollars' },
  expect: { label: 'All expectations, as JSON', read: structureIn, headings: '' },
  name: { label: 'The name of the case', read: text, headings: 'id title case 名称' },
  tags: { label: 'Tags', read: list, headings: 'tag category 标签' },
  holdout: { label: 'Held out, yes or no', read: yesOrNo, headings: 'heldout 留出' },
} satisfies Record<string, { label: string; read: ReadCell; headings: string }>;

export type ColumnKey = keyof typeof COLUMNS;
export const COLUMN_KEYS = Object.keys(COLUMNS) as ColumnKey[];

/** The values of one row, as their columns read them. */
export type RowValues = { [Key in ColumnKey]?: ReturnType<(typeof COLUMNS)[Key]['read']> };

export function columnNamed(heading: string): ColumnKey | undefined {
  const plain = skeletonOf(clip(heading, 60)).replace(/^(expected|expect(?!ed$)|预期|期望)(?=.)/, '');
  if (plain === '') return undefined;
  return COLUMN_KEYS.find((key) => key.toLowerCase() === plain || COLUMNS[key].headings.split(' ').includes(plain));
}

const ABOUT_THE_CASE: ColumnKey[] = ['task', 'name', 'tags', 'holdout'];
const EXPECTING = /expect|should|must|assert|gold|ideal|reference|correct|target|groundtruth|预期|期望/;
/** Unless it is headed "actual", an outcome in a table of cases is the one that is wanted. */
const OUTCOME =
  /^(?!actual).*(answer|output|response|reply|result|outcome|verdict|completion|tool|function|回复|结果|输出)/;

/** Such a column is never left out unasked, because its cases would then pass unchecked. */
export function namesAnExpectation(heading: string): boolean {
  const key = columnNamed(heading);
  return key
    ? !ABOUT_THE_CASE.includes(key)
    : [EXPECTING, OUTCOME].some((words) => words.test(skeletonOf(clip(heading, 60))));
}

const REMARK =
  /^actual|note|comment|remark|description|owner|author|priority|severity|date|created|updated|source|language|metadata|备注|说明|负责人/;

/** Whether a column is plainly for the people who keep the table. */
export const namesARemark = (heading: string): boolean => REMARK.test(skeletonOf(clip(heading, 60)));
