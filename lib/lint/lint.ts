import type { JsonObject } from '../core/json';
import type { Path } from '../core/paths';
import { isBuiltIn } from '../core/tool';
import { alike } from './alike';
import { unbounded, uncheckedParts, undescribed } from './arguments';
import { catchAll, understated, vague, whenNot } from './descriptions';
import { noCause, noNextStep } from './errors';
import type { LintFinding, Note, Remark } from './finding';
import { unknownArguments, unknownRequired, unknownTools } from './names';
import { noDoubt, noEvidence, noGoal, noLeave } from './prompt';
import { noResult } from './results';
import { type Linted, type Subject, subjectOf } from './subject';

/** Each from the weightiest down. */
const PROMPT_RULES: Record<string, (scenario: Linted) => Remark[]> = {
  'no-leave': noLeave,
  'no-goal': noGoal,
  'no-evidence': noEvidence,
  'no-doubt': noDoubt,
};

type ToolRule = (tool: Subject, all: readonly Subject[], scenario: Linted) => (Remark | Note)[];

const TOOL_RULES: Record<string, ToolRule> = {
  'unknown-argument': unknownArguments,
  'understated-effect': understated,
  'no-result': noResult,
  'error-no-cause': noCause,
  'vague-description': vague,
  'catch-all': catchAll,
  'sounds-alike': alike,
  'unbounded-argument': unbounded,
  'unchecked-schema': ({ parameters, path }) => uncheckedParts(parameters, [...path, 'parameters']),
  'when-not': whenNot,
  'error-no-next-step': noNextStep,
  'undescribed-argument': undescribed,
};

const inHandOffs =
  (check: (schema: JsonObject, path: Path) => Note[]) =>
  ({ agents = [] }: Linted) =>
    agents.flatMap(({ handoff }, index) => (handoff ? check(handoff, ['agents', index, 'handoff']) : []));

const SCENARIO_RULES: Record<string, (scenario: Linted) => Note[]> = {
  'unknown-tool': unknownTools,
  'unknown-argument': inHandOffs(unknownRequired),
  'unchecked-schema': inHandOffs(uncheckedParts),
};

export const RULE_IDS = Object.keys({ ...PROMPT_RULES, ...TOOL_RULES, ...SCENARIO_RULES });

function findingsBy<Rule>(rules: Record<string, Rule>, apply: (rule: Rule) => (Remark | Note)[]): LintFinding[] {
  const findings = Object.entries(rules).flatMap(([rule, check]) =>
    apply(check).map((found): LintFinding => {
      if (!('fix' in found)) return { rule, ...found };
      const { fix, ...statement } = found;
      return { rule, ...statement, path: fix.path, ...(fix.words ? { fix } : { blank: fix }) };
    }),
  );
  return findings.sort((one, other) => Number(one.level === 'style') - Number(other.level === 'style'));
}

/** Its description is on a stdio server, and lint never starts one. */
const isListedLater = ({ mcp, description }: Linted['tools'][number]) => mcp?.command && (mcp.all || !description);

/** The prompt's findings, then each tool's, then the rest, with the most important of each first. */
export function lint(scenario: Linted): LintFinding[] {
  const subjects = scenario.tools.flatMap((tool, index) =>
    isBuiltIn(tool.name) || isListedLater(tool) ? [] : subjectOf(tool, index, scenario.task),
  );
  const ofTools = subjects.flatMap((subject) => {
    const tool = { name: subject.name, index: subject.index };
    const findings = findingsBy(TOOL_RULES, (check) => check(subject, subjects, scenario));
    return findings.map((finding) => ({ ...finding, tool }));
  });
  return [
    ...findingsBy(PROMPT_RULES, (check) => check(scenario)),
    ...ofTools,
    ...findingsBy(SCENARIO_RULES, (check) => check(scenario)),
  ];
}
