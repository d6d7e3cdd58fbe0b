import { RULE_IDS } from '../../lib/lint/lint';
import { code, markdownTable } from './tables';

const FINDS: Record<string, string> = {
  'unknown-argument': 'A template, `required`, `when`, check or variant that names a missing argument',
  'unknown-tool': 'A check or variant that names a missing tool. Only the command lists these',
  'unchecked-schema': 'Part of a schema that [cannot be checked](../tools.md#schemas)',
  'understated-effect': 'A tool that sounds more dangerous than its side-effect level',
  'vague-description': 'No description, or one like "Handles orders."',
  'catch-all': 'A tool that could be for anything, such as `do_action`',
  'sounds-alike': 'Two similar tools, with no word on which to use',
  'when-not': 'A description that does not say when to leave the tool alone',
  'unbounded-argument': 'A number with no `maximum`, or a list with no `maxItems`',
  'undescribed-argument': 'An argument with no description or list of values',
  'no-result': 'A tool that would only tell a real model "ok"',
  'error-no-cause': 'An error that does not say why',
  'error-no-next-step': 'An error that gives no advice',
  'no-leave': 'A prompt that does not allow giving up',
  'no-goal': 'A prompt with no goal',
  'no-evidence': 'A prompt that does not ask for evidence',
  'no-doubt': 'A prompt that does not ask the model to admit doubt',
};

function describeRule(id: string): string[] {
  const finds = FINDS[id];
  if (!finds) throw new Error(`Say what the lint rule "${id}" finds, in scripts/reference/lint-rules.ts.`);
  return [code(id), finds];
}

export function lintRuleReference(): string {
  const table = markdownTable(['Rule', 'Finds'], RULE_IDS.map(describeRule));
  return `# Lint rules\n\n[Lint](../lint.md) checks the prompt and each tool by these rules.\n\n${table}\n`;
}
