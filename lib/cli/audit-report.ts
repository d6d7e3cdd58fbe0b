import type { AuditRow } from '../audit/audit';
import { addSpending, noSpending, type Spending, sumParts } from '../audit/spending-sums';
import { addMoney, type Money, noMoney } from '../audit/totals';
import type { Firing } from '../core/firing';
import { formatCount, formatList, formatUsd, plural } from '../core/format';
import { toNanos, toUsd } from '../core/money';
import { saySpending, spendingAsJson } from './spending-report';
import { oneLine, say, sayJson } from './terminal';

/** These names are public: `reins audit --json` prints them. */
export interface AuditLine extends Omit<AuditRow, 'proposedCalls'> {
  /** Every call in the log, whether or not it has a result. */
  toolCalls: number;
  /** The guard that would have stopped the run. */
  stoppedBy: string | null;
  /** The step at which it would. */
  stoppedAt: number | null;
  /** Every firing up to the stop. */
  fired: Firing[];
  /** The tokens of the model calls after the stop. */
  savedTokens: number;
  /** What those calls cost. Null without a price. */
  savedUsd: number | null;
}

const TITLE_WIDTH = 44;
const CELL_WIDTHS = [6, 6, 13, 10];

const row = (title: string, ...cells: string[]) =>
  oneLine(title, TITLE_WIDTH).padEnd(TITLE_WIDTH) +
  cells.map((cell, index) => cell.padStart(CELL_WIDTHS[index] ?? 0)).join('');

function describeMoney({ usd, priced, unpriced }: Money): string {
  if (priced === 0) return unpriced > 0 ? 'no known price' : formatUsd(0);
  return formatUsd(usd) + (unpriced > 0 ? `, and ${plural(unpriced, 'run')} with no known price` : '');
}

function describeVerdict(line: AuditLine): string {
  const { stoppedBy, stoppedAt, savedTokens, savedUsd, fired, unanswered, misread, isCutOff, sharedSteps } = line;
  if (misread) return `not judged: ${oneLine(misread, 200)}`;
  const spoke = formatList([...new Set(fired.map(({ guard }) => guard))]);
  const verdict = stoppedBy
    ? `${stoppedBy} stops it at step ${stoppedAt}, saving ${plural(savedTokens, 'token')}${savedUsd ? ` and ${formatUsd(savedUsd)}` : ''}`
    : `not stopped${spoke && `; ${spoke} fired`}`;
  return (
    verdict +
    (isCutOff ? '; its log is cut off' : '') +
    (sharedSteps ? `; shares its first ${plural(sharedSteps, 'step')} with another run` : '') +
    (unanswered > 0 ? `; ${plural(unanswered, 'call')} unanswered` : '')
  );
}

function sayRun(line: AuditLine): void {
  const { id, task, date, project, steps, toolCalls, tokens, tokenBasis, costUsd, stoppedBy } = line;
  const figures = [
    formatCount(steps),
    formatCount(toolCalls),
    (tokenBasis === 'recorded' ? '' : '~') + formatCount(tokens),
  ];
  say(row(task || 'No request', ...figures, costUsd === null ? 'no price' : formatUsd(costUsd)), '  ', [
    stoppedBy ? 'red' : 'dim',
    describeVerdict(line),
  ]);
  say(['dim', `  ${oneLine([date?.slice(0, 10), project, id].filter(Boolean).join(' · '), 300)}`]);
  if (!stoppedBy) return;
  say(['dim', `  ${oneLine(line.fired.findLast(({ guard }) => guard === stoppedBy)?.message ?? '', 200)}`]);
}

/** Prints a row for each run as it comes, unless only the `summary` is wanted, and keeps only the sums. */
export function createReport({ summary = false, json = false }) {
  const total = { runs: 0, stopped: 0, estimated: 0, tokens: 0, savedTokens: 0, cost: noMoney(), saved: noMoney() };
  const byGuard = new Map<string, number>();
  const spending = noSpending();
  return {
    add(line: AuditLine, spent: Spending): void {
      const { stoppedBy } = line;
      if (total.runs++ === 0 && !summary) say(['bold', `${row('Run', 'Steps', 'Calls', 'Tokens', 'Cost')}  Verdict`]);
      if (!summary) sayRun(line);
      addSpending(spending, spent);
      total.estimated += Number(line.tokenBasis !== 'recorded');
      total.tokens += line.tokens;
      addMoney(total.cost, line.costUsd);
      if (!stoppedBy) return;
      total.stopped += 1;
      total.savedTokens += line.savedTokens;
      addMoney(total.saved, line.savedUsd);
      byGuard.set(stoppedBy, (byGuard.get(stoppedBy) ?? 0) + 1);
    },
    end(guards: string[]): void {
      if (total.runs === 0) return;
      // A run with one unpriced call has no cost of its own, but its other calls count.
      const cost = { ...total.cost, usd: toUsd(sumParts(spending.total)), priced: spending.byModel.size };
      if (json) {
        const { runs, stopped, tokens, savedTokens, saved } = total;
        const costUsd = cost.priced > 0 ? cost.usd : null;
        const savedUsd = saved.priced === 0 && saved.unpriced > 0 ? null : toUsd(toNanos(saved.usd));
        const sums = { runs, unpricedRuns: cost.unpriced, tokens, costUsd, stopped, savedTokens, savedUsd };
        sayJson({ ...sums, spending: spendingAsJson(spending) });
        return;
      }
      if (!summary && cost.usd > 0) say('');
      saySpending(spending, summary || total.runs === 1);
      const reasons = [...byGuard].map(([guard, count]) => `${guard} ${formatCount(count)}`).join(', ');
      say(
        '\n',
        ['bold', `${formatCount(total.stopped)} of ${plural(total.runs, 'run')} would have been stopped`],
        reasons && ` (${reasons})`,
      );
      say(`Spent   ${plural(total.tokens, 'token')}, ${describeMoney(cost)}`);
      if (total.stopped > 0) say(`Saved   ${plural(total.savedTokens, 'token')}, ${describeMoney(total.saved)}`);
      say(`Guards  ${guards.join(', ') || 'none'}`);
      if (total.cost.unpriced > 0) say(['dim', 'For dollars, name the model: --priced-as gpt-4o.']);
      if (!summary && total.runs > 1 && cost.usd > 0)
        say(['dim', 'For cost by day, model, tool and project: --summary.']);
      if (!summary && total.estimated > 0) say(['dim', '~ Estimated, where the log records no usage.']);
    },
  };
}
