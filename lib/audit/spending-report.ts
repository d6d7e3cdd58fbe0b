// The tables and sentences that the page and the command both show.
import { formatCount, formatList, formatUsd, plural } from '../core/format';
import { type Nanos, toNanos, toUsd } from '../core/money';
import { sum, sumOf } from '../core/sum';
import type { Trim } from './history-cost';
import { addTo, type CostlyResult, type Parts, type Spending, sumParts, TOOL } from './spending-sums';

export const PART_NAMES = { fresh: 'Fresh input', cached: 'Cached input', output: 'Output', other: 'Not split' };
export const PARTS = ['fresh', 'cached', 'output', 'other'] as const;
export const BOUND_NOTE = "These are upper bounds at the log's own cache rates: the agent might have acted otherwise.";

/** For each source that is no tool: its name in a table, and as the subject of a sentence. */
const SOURCES = new Map([
  ['prompt', ['Prompt', 'The prompt, with the tool definitions and any input that the log does not show,']],
  ['replies', ['Earlier replies', "The model's own earlier replies, sent back as input,"]],
  ['user', ["User's messages", "The user's later messages"]],
  ['output', ['Output', 'What the model wrote']],
  ['other', ['Other calls', 'Calls that the log does not break down']],
]);
const MOST_ROWS = 8;
const MOST_CAUSES = 3;

export interface CostRow {
  name: string;
  cost: Nanos;
  /** The cost as text, rounded so that the rows of a table add up to its total. */
  usd: string;
  /** In the same way: its parts, or else what was sent again and what was not. */
  details: string[];
  parts?: Parts;
  resent?: Nanos;
}

export const formatNanos = (cost: Nanos) => formatUsd(toUsd(cost));

/** Rounds so that the amounts still add up to `total`. The largest remainders are the ones rounded up. */
function roundAll(costs: Nanos[], total: Nanos, unit: Nanos): Nanos[] {
  const rows = costs.map((cost) => ({ down: cost - (cost % unit), left: cost % unit }));
  const spare = Math.round((total - sumOf(rows, ({ down }) => down)) / unit);
  const raised = new Set(rows.toSorted((one, other) => other.left - one.left).slice(0, spare));
  return rows.map((row) => row.down + (raised.has(row) ? unit : 0));
}

/** Writes each amount to the last digit that the total shows. */
function withAmounts<Row extends Omit<CostRow, 'usd' | 'details'>>(rows: Row[]): (Row & CostRow)[] {
  const costs = rows.map(({ cost }) => cost);
  const unit = toNanos(sum(costs) >= toNanos(1) ? 0.01 : 0.0001);
  const write = (exact: Nanos, rounded = 0) =>
    rounded === 0 && exact > 0 ? `<${formatNanos(unit)}` : formatNanos(rounded);
  return roundAll(costs, sum(costs), unit).flatMap((rounded, index) => {
    const row = rows[index];
    if (!row) return [];
    const { cost, parts, resent } = row;
    const split = parts ? PARTS.map((part) => parts[part]) : resent === undefined ? [] : [resent, cost - resent];
    const details = roundAll(split, rounded, unit).map((each, at) => write(split[at] ?? 0, each));
    return { ...row, usd: write(cost, rounded), details };
  });
}

/** The largest first, and the smallest together in a last row. */
function rank<Sums extends Record<string, number>>(map: Map<string, Sums>, costOf: (sums: Sums) => Nanos) {
  const sorted = [...map].sort(([, one], [, other]) => costOf(other) - costOf(one));
  const rest = sorted.length > MOST_ROWS ? sorted.splice(MOST_ROWS - 1) : [];
  const others = new Map<string, Sums>();
  for (const [, sums] of rest) addTo(others, `${formatCount(rest.length)} others`, sums);
  return [...sorted, ...others];
}

const toRows = (entries: [string, Parts][], unknown: string): CostRow[] =>
  withAmounts(entries.map(([name, parts]) => ({ name: name || unknown, parts, cost: sumParts(parts) })));

const formatShare = (part: number, whole: number) => `${Math.round((100 * part) / whole) || '<1'}%`;

export function describeResult({ tool, input, step, tokens, sends }: CostlyResult): string {
  const when = step > 0 ? `at step ${formatCount(step)}` : 'in an earlier session';
  return `${tool}(${input}) ${when}: about ${plural(tokens, 'token')}, sent ${plural(sends, 'time')}`;
}

export function describeTrim({ guard, limit }: Trim): string {
  return `${guard === 'truncate' ? 'Truncate results' : 'Compact the history'} at ${formatCount(limit)} tokens`;
}

export function reportSpending(spending: Spending) {
  const { total, estimated, unpricedCalls, unpricedRuns, bySource } = spending;
  const cost = sumParts(total);
  const sources = withAmounts(
    rank(bySource, (sums) => sums.cost).map(([key, sums]) => {
      const tool = key.startsWith(TOOL) ? key.slice(TOOL.length) : undefined;
      const [name = key, subject = `The results of ${tool}`] = SOURCES.get(key) ?? [];
      return { ...sums, name: tool ? `${tool} results` : name, subject };
    }),
  );
  const causes = sources.slice(0, MOST_CAUSES).map(({ subject, usd, cost: own, resent }) => {
    const again = resent > 0 ? ` Of that, ${formatShare(resent, own)} paid for sending the same text again.` : '';
    return `${subject} cost ${usd} (${formatShare(own, cost)} of the total).${again}`;
  });
  const resent = sumOf([...bySource.values()], (sums) => sums.resent);
  const share = estimated === cost ? 'All of it' : formatNanos(estimated);
  const models = formatList([...spending.unpricedModels].slice(0, MOST_ROWS));
  const notes = [
    estimated > 0 && `${share} is estimated, since the log records no usage there. That input counts as uncached.`,
    unpricedCalls > 0 &&
      `Left out: ${plural(unpricedCalls, 'model call')} with no known price, in ${plural(unpricedRuns, 'run')}${models && ` (${models})`}.`,
  ];
  const days = [...spending.byDay].sort(([one], [other]) => (one < other ? -1 : 1));
  return {
    cost,
    headline: `${formatNanos(cost)} spent${resent > 0 ? `, ${formatShare(resent, cost)} of it on text that was sent again` : ''}.`,
    causes,
    notes: notes.filter((note) => note !== false),
    parts: withAmounts(PARTS.map((part) => ({ part, name: PART_NAMES[part], cost: total[part] }))).filter(
      (row) => row.part !== 'other' || row.cost > 0,
    ),
    tables: {
      tool: sources as CostRow[],
      model: toRows(rank(spending.byModel, sumParts), 'No model named'),
      project: toRows(rank(spending.byProject, sumParts), 'No project'),
      day: toRows(days, 'No date'),
    },
  };
}
