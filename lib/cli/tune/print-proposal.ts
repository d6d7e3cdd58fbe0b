import { diffLines } from 'diff';
import { stringify } from 'yaml';
import type { Proposal } from '../../tune/propose/outcome';
import type { Report } from '../../tune/report';
import { describeCost, formatTally } from '../../tune/wording';
import { indented, oneLine, say } from '../terminal';
import { printErrors, printFindings, printSimulated } from './print';

export function printProposal({ verdict, rounds, changes, heldOut, variant, note }: Proposal, report: Report): void {
  say();
  for (const score of report.variants)
    say(`${oneLine(score.name, 60)} passed ${formatTally(score)} runs that are not held out.`);
  for (const { number, isKept, result } of rounds)
    say(`Round ${number}: ${oneLine(result, 240)}`, isKept ? ['green', ' Kept.'] : '');
  for (const { path, before, after } of changes) {
    say();
    say(['bold', oneLine(path, 120)]);
    for (const { added, removed, value } of diffLines(`${before}\n`, `${after}\n`))
      if (added || removed) say([added ? 'green' : 'red', indented(value, added ? '+ ' : '- ')]);
  }
  if (variant) {
    say();
    say(['dim', 'To keep it, add this to variants:']);
    say(indented(stringify([variant], { lineWidth: 0 })));
  }
  if (report.holdout.findings) printFindings(report.holdout.findings);
  printErrors(report);
  say();
  printSimulated(report);
  say([verdict === 'better' ? 'green' : 'bold', report.headline]);
  const details = [heldOut?.[1]?.difference?.sentence, verdict !== 'unfinished' && note, `${describeCost(report)}.`];
  say(details.filter(Boolean).join(' '));
}
