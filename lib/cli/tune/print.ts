import { formatCost, formatCount, formatUsd, plural } from '../../core/format';
import type { Shard } from '../../tune/experiment';
import type { Plan } from '../../tune/plan';
import type { Findings, Reason, Report, Score } from '../../tune/report';
import type { ExperimentReview } from '../../tune/review';
import { describeCost, describeStoppedPasses, formatShare, formatTally, groupVariants } from '../../tune/wording';
import { describeLive } from '../run/live';
import { indented, oneLine, printTable, say } from '../terminal';

const MOST_LISTED = 10;
const NAME_WIDTH = 32;

export function describeReview({ live, worstUsd, proposal }: ExperimentReview): string {
  const variants = groupVariants(live).map(
    (each) => `Each run of ${oneLine(each.name, 400)}:\n${indented(describeLive(each))}`,
  );
  return [
    ...variants,
    ...(proposal ? [proposal] : []),
    `Worst case for the whole experiment: ${formatUsd(worstUsd)}`,
  ].join('\n');
}

export function printHeading(plan: Plan, runs: number, shard?: Shard) {
  const { name, variants, cases, repeats, approvals, proposal } = plan;
  const size = [plural(variants.length, 'variant'), plural(cases.length, 'case'), plural(repeats, 'repeat')].join(
    ' × ',
  );
  const part = shard ? `, shard ${shard.number} of ${shard.of}` : '';
  const work = proposal ? 'proposing better wording: at most' : `${size}${part}:`;
  say(['bold', oneLine(name, 120)], ['dim', `  ${work} ${plural(runs, 'run')}`]);
  const { simulated, sandboxed, named } = approvals;
  const approved = [simulated && 'simulated tools', sandboxed && 'JavaScript tools', ...named].filter((each) => !!each);
  say(['dim', `Approved: ${oneLine(approved.join(', '), 240) || 'nothing'}.`]);
}

function formatRow(score: Score, hasRepeats: boolean): string[] {
  const { name, passRate, passK, errors, meanSteps, costUsd, heldUsd, fired } = score;
  return [
    oneLine(name, NAME_WIDTH),
    formatTally(score),
    passRate ? `${formatShare(passRate.rate)} (${formatShare(passRate.low)} to ${formatShare(passRate.high)})` : '-',
    ...(hasRepeats ? [passK ? formatShare(passK.rate) : '-'] : []),
    formatCount(errors),
    meanSteps?.toFixed(1) ?? '-',
    formatCost(costUsd, heldUsd),
    Object.entries(fired)
      .map(([guard, runs]) => `${guard} ${formatCount(runs)}`)
      .join(', '),
  ];
}

const counted = ({ reason, runs }: Reason) => `${plural(runs, 'run')}: ${reason}`;

function printList(title: string, lines: string[]): void {
  if (lines.length === 0) return;
  say();
  say(title);
  for (const line of lines.slice(0, MOST_LISTED)) say(`  ${oneLine(line, 240)}`);
  if (lines.length > MOST_LISTED) say(`  …and ${formatCount(lines.length - MOST_LISTED)} more`);
}

export function printFindings({ headline, variants, tags, cases }: Findings): void {
  const names = variants.map(({ name }) => oneLine(name, NAME_WIDTH));
  const k = variants.find(({ passK }) => passK)?.passK?.k ?? 1;
  printTable([
    [
      'Variant',
      'Passed',
      'Rate (95%)',
      ...(k > 1 ? [`pass^${k}`] : []),
      'Errors',
      'Steps',
      'Cost',
      'Guards that fired',
    ],
    ...variants.map((score) => formatRow(score, k > 1)),
  ]);
  if (tags.length > 0)
    printTable([
      ['Tag', ...names],
      ...tags.map(({ tag, cells }) => [oneLine(tag, NAME_WIDTH), ...cells.map(formatTally)]),
    ]);
  variants.forEach(({ mistakes }, variant) => {
    printList(
      `Why runs of ${names[variant]} failed:`,
      mistakes.map(({ title, detail, runs }) => counted({ reason: detail ? `${title} (${detail})` : title, runs })),
    );
    printList(
      `Cases that got worse under ${names[variant]}:`,
      cases.flatMap(({ index, name, cells }) => (cells[variant]?.worse ? `${index + 1}. ${name}` : [])),
    );
  });
  say();
  say(['bold', oneLine(headline, 300)]);
  for (const [index, { difference }] of variants.entries())
    if (difference) say(`  ${names[index]}: ${difference.sentence}`);
  for (const [index, score] of variants.entries())
    if (score.passedStopped > 0) say(['yellow', `  ${names[index]}: ${describeStoppedPasses(score)}`]);
}

export const printErrors = ({ errors }: Report) =>
  printList('Errors, which count neither for nor against a variant:', errors.map(counted));

export function printSimulated({ variants }: Report): void {
  const simulated = variants.filter((variant) => variant.simulated).map(({ name }) => oneLine(name, NAME_WIDTH));
  if (simulated.length === 0) return;
  const which = simulated.length < variants.length ? ` (${simulated.join(', ')})` : '';
  say(['dim', `A simulation${which}: the mock shows how things go wrong, and proves nothing about a real model.`]);
}

export function printReport(report: Report, hasWinner: boolean, isComplete: boolean): void {
  const { holdout } = report;
  printFindings(report);
  if (holdout.cases > 0) {
    say();
    say(
      ['bold', `Held out: ${plural(holdout.cases, 'case')}.`],
      holdout.findings ? '' : ' Add --holdout to see how they did.',
    );
  }
  if (holdout.findings) printFindings(holdout.findings);
  printErrors(report);
  say();
  printSimulated(report);
  const shortfall = isComplete ? 'No variant passed every run.' : 'The experiment is not finished.';
  say(`${describeCost(report)}. `, hasWinner ? ['green', 'A variant passed every run.'] : ['red', shortfall]);
}
