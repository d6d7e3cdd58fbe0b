import { BUILT_IN_TOOLS } from '../../core/tool';
import { unbounded, undescribed } from './arguments';
import { alike, catchAll, understated, whenNot } from './descriptions';
import { noCause, noNextStep } from './errors';
import type { LintFinding, Remark } from './finding';
import { noDoubt, noEvidence, noGoal, noLeave } from './prompt';
import { type Linted, type Subject, subjectOf } from './subject';

/** Each from the weightiest down. */
const PROMPT_RULES: Record<string, (scenario: Linted) => Remark[]> = {
  'no-leave': noLeave,
  'no-goal': noGoal,
  'no-evidence': noEvidence,
  'no-doubt': noDoubt,
};

const TOOL_RULES: Record<string, (tool: Subject, all: readonly Subject[], scenario: Linted) => Remark[]> = {
  'understated-effect': understated,
  'error-no-cause': noCause,
  'catch-all': catchAll,
  'sounds-alike': alike,
  'unbounded-argument': unbounded,
  'when-not': whenNot,
  'error-no-next-step': noNextStep,
  'undescribed-argument': undescribed,
};

export const RULE_IDS = Object.keys({ ...PROMPT_RULES, ...TOOL_RULES });

const warningsFirst = (findings: LintFinding[]) =>
  findings.sort((one, other) => Number(one.level === 'style') - Number(other.level === 'style'));

/** The prompt's findings, then each tool's, with the most important of each first. */
export function lint(scenario: Linted): LintFinding[] {
  const subjects = scenario.tools.flatMap((tool, index) =>
    BUILT_IN_TOOLS.some(({ name }) => name === tool.name) ? [] : subjectOf(tool, index, scenario.task),
  );
  const ofPrompt = Object.entries(PROMPT_RULES).flatMap(([rule, check]) =>
    check(scenario).map((remark) => ({ rule, ...remark })),
  );
  const ofTools = subjects.map((subject) => {
    const tool = { name: subject.name, index: subject.index };
    return Object.entries(TOOL_RULES).flatMap(([rule, check]) =>
      check(subject, subjects, scenario).map((remark) => ({ rule, tool, ...remark })),
    );
  });
  return [ofPrompt, ...ofTools].flatMap(warningsFirst);
}
