import type { Command } from 'commander';
import { program } from '../../lib/cli/program';
import { sentence } from '../../lib/core/format';
import { membersOf, memberTable } from './declarations';
import { code, markdownTable } from './tables';

const INTRO = `# Commands

[Command line](../command-line.md) has examples and the exit codes. A field marked \`?\` may be left out.`;

const SCORES = ['simulated', 'passRate', 'passedStopped', 'meanSteps', 'fired', 'failures', 'difference'];

const JSON_OUTPUT: Record<string, () => string[]> = {
  run: () => [
    '`--json` prints one object:',
    memberTable([...membersOf('core/run-result.ts', 'RunResult'), ...membersOf('cli/commands/run.ts', 'RunExtras')]),
    'Each firing has:',
    memberTable(membersOf('core/firing.ts', 'Firing')),
  ],
  lint: () => ['Each of the `findings` has:', memberTable(membersOf('cli/commands/lint.ts', 'LintLine'))],
  tune: () => [
    '`--json` prints one object, with `variants` and these:',
    memberTable([
      ...membersOf('tune/report.ts', 'Findings', ['headline']),
      ...membersOf('tune/report.ts', 'Report', ['costUsd', 'supportUsd', 'heldUsd', 'releasedUsd', 'errors']),
    ]),
    'Each variant has totals over all its runs:',
    memberTable(membersOf('cli/commands/tune.ts', 'VariantTotals')),
    'It also has scores, which leave out the held-out cases:',
    memberTable(membersOf('tune/report.ts', 'Score', SCORES)),
    'A `difference` has the pairs of runs that it won and lost (`wins`, `losses`), and:',
    memberTable(membersOf('tune/statistics.ts', 'Difference')),
    'When it proposes wording, the object also has a `proposal`:',
    memberTable(membersOf('tune/propose/outcome.ts', 'Proposal')),
  ],
  estimate: () => [
    '`--json` prints one object for each request, in order. A bad line keeps its place as `{ line, error }`.',
    memberTable(membersOf('requests/estimate-request.ts', 'RequestEstimate')),
  ],
  audit: () => [
    '`--json` prints one object for each run, in order:',
    memberTable([
      ...membersOf('audit/audit.ts', 'AuditRow'),
      ...membersOf('core/run-result.ts', 'RunResult', ['steps', 'costUsd']),
      ...membersOf('run/summary.ts', 'RunSummary', ['tokenBasis']),
      ...membersOf('cli/audit-report.ts', 'AuditLine'),
    ]),
  ],
};

function sectionOf(command: Command): string[] {
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [code(argument.name()), sentence(argument.description)]),
    ...command.options.map(({ flags, description }) => [code(flags), sentence(description)]),
  ];
  return [
    `## ${command.name()}`,
    `${code(help.commandUsage(command))}: ${command.description()}.`,
    markdownTable(['Argument or option', 'Meaning'], rows),
    ...(JSON_OUTPUT[command.name()]?.() ?? []),
  ];
}

export function commandReference(): string {
  return `${[INTRO, ...program.commands.flatMap(sectionOf)].join('\n\n')}\n`;
}
