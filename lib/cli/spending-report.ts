import {
  BOUND_NOTE,
  type CostRow,
  describeResult,
  describeTrim,
  formatNanos,
  PART_NAMES,
  PARTS,
  reportSpending,
} from '../audit/spending-report';
import { type Parts, type Spending, sumParts, TOOL } from '../audit/spending-sums';
import { plural } from '../core/format';
import { toUsd } from '../core/money';
import { oneLine, say } from './terminal';

const [NAME_WIDTH, AMOUNT_WIDTH, BAR_WIDTH] = [28, 13, 24];

const columns = (name: string, amounts: string[]) =>
  oneLine(name, NAME_WIDTH).padEnd(NAME_WIDTH) + amounts.map((amount) => amount.padStart(AMOUNT_WIDTH)).join('');

function sayTable(title: string, rows: CostRow[], total: number): void {
  const split = PARTS.filter((part) => rows.some(({ parts }) => parts && (part !== 'other' || parts.other > 0)));
  const headings = rows[0]?.resent === undefined ? split.map((part) => PART_NAMES[part]) : ['Sent again'];
  say('\n', ['bold', columns(title, ['Cost', ...headings])]);
  for (const { name, usd, cost, details } of rows) {
    const bar = '█'.repeat(Math.round((BAR_WIDTH * cost) / total));
    say(columns(name, [usd, ...details.slice(0, headings.length)]), ['dim', bar && `  ${bar}`]);
  }
}

/** `isWhole`: with every table, and not just the first. */
export function saySpending(spending: Spending, isWhole: boolean): void {
  const { cost, headline, causes, notes, parts, tables } = reportSpending(spending);
  if (cost > 0) {
    say(['bold', headline]);
    for (const [index, cause] of causes.entries()) say(`${index + 1}. ${oneLine(cause, 300)}`);
    for (const note of notes) say(['dim', oneLine(note, 800)]);
    sayTable('By kind', parts, cost);
    for (const [by, rows] of isWhole ? Object.entries(tables) : [])
      sayTable(by === 'day' ? 'By day (UTC)' : `By ${by}`, rows, cost);
  }
  if (isWhole && spending.results.length > 0) {
    say('\n', ['bold', 'Costliest results']);
    for (const result of spending.results)
      say(`${formatNanos(result.cost).padStart(9)}  ${oneLine(`${describeResult(result)}, in ${result.run}`, 300)}`);
  }
  const trims = spending.trims.filter((trim) => (cost > 0 ? trim.cost : trim.tokens) > 0);
  if (trims.length === 0) return;
  say('\n', ['bold', 'What a shorter history would save']);
  for (const trim of trims) {
    say(`${describeTrim(trim)}: at most ${cost > 0 ? formatNanos(trim.cost) : plural(trim.tokens, 'token')}`);
  }
  say(['dim', BOUND_NOTE]);
}

const partsAsJson = (parts: Parts) => ({
  usd: toUsd(sumParts(parts)),
  freshInputUsd: toUsd(parts.fresh),
  cachedInputUsd: toUsd(parts.cached),
  outputUsd: toUsd(parts.output),
  unsplitUsd: toUsd(parts.other),
});

const groupsAsJson = (groups: Map<string, Parts>) =>
  [...groups.keys()].sort().map((name) => ({ name: name || null, ...partsAsJson(groups.get(name) as Parts) }));

/** These names are public. With no price at all, the money is null and not zero. */
export function spendingAsJson(spending: Spending) {
  const { total, estimated, unpricedCalls, byDay, byModel, byProject, bySource, results, trims } = spending;
  const isPriced = byModel.size > 0;
  return {
    total: isPriced ? partsAsJson(total) : null,
    estimatedUsd: toUsd(estimated),
    unpricedCalls,
    byDay: groupsAsJson(byDay),
    byModel: groupsAsJson(byModel),
    byProject: groupsAsJson(byProject),
    byTool: [...bySource].map(([key, { cost, resent }]) => ({
      ...(key.startsWith(TOOL) ? { source: 'tool', name: key.slice(TOOL.length) } : { source: key, name: null }),
      usd: toUsd(cost),
      resentUsd: toUsd(resent),
    })),
    costliestResults: results.map(({ cost, ...result }) => ({ ...result, usd: toUsd(cost) })),
    whatIf: trims.map(({ tokens, cost, ...setting }) => ({
      ...setting,
      atMostTokens: tokens,
      atMostUsd: isPriced ? toUsd(cost) : null,
    })),
  };
}
