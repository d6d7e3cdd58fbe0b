import { formatCount } from '../../lib/core/format';
import { formatMegabytes, LIMITS } from '../../lib/core/limits';
import { EXPERIMENT } from '../../lib/scenario/experiment-limits';
import { SANDBOX_LIMITS } from '../../lib/tools/sandbox/job';
import { markdownTable } from './tables';

const ROWS = [
  ['A scenario or a link, unpacked', formatMegabytes(LIMITS.scenarioBytes)],
  ['Nesting', `${LIMITS.depth} levels`],
  ['Tools in a scenario', formatCount(LIMITS.tools)],
  ['Steps in a run', formatCount(LIMITS.steps)],
  ['The result of a tool call', formatMegabytes(LIMITS.resultBytes)],
  [
    'A file to audit, unpacked. A Reins run log may be larger unless gzipped or piped',
    formatMegabytes(LIMITS.logBytes),
  ],
  ['Lessons in an assignment', formatCount(LIMITS.assignedLessons)],
  ['Links marked at once', formatCount(LIMITS.handBacks)],
  ['Variants in an experiment', formatCount(EXPERIMENT.mostVariants)],
  ['Cases in an experiment', formatCount(EXPERIMENT.mostCases)],
  ['Runs in an experiment', formatCount(EXPERIMENT.mostRuns)],
  ['Time for a call of a JavaScript tool', `${SANDBOX_LIMITS.ms / 1000} s`],
  ['Memory for that call', formatMegabytes(SANDBOX_LIMITS.memoryBytes)],
  ['Lines of its `console.log` that **Try it** shows', formatCount(SANDBOX_LIMITS.logLines)],
];

export function limitReference(): string {
  return `# Limits\n\nThese hold even with every guard off.\n\n${markdownTable(['What', 'Limit'], ROWS)}\n`;
}
