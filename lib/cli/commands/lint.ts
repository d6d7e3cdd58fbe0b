import { fixedValue, type LintFinding, settingsOf } from '../../analysis/lint/finding';
import { lint as findIn } from '../../analysis/lint/lint';
import { plural } from '../../core/format';
import { valueAt } from '../../core/paths';
import { isLocked } from '../../formats/edits/locks';
import { withSettings } from '../run/settings';
import { readSource } from '../run/source';
import { oneLine, say, sayJson } from '../terminal';

const pathOf = (finding: LintFinding) => Object.keys(settingsOf(finding, finding.fix)).join();

function print(finding: LintFinding, locked: boolean): void {
  const { level, summary, rule, why, fix } = finding;
  say('  ', [level === 'warning' ? 'yellow' : 'cyan', level.padEnd(8)], oneLine(summary, 200), ['dim', `  ${rule}`]);
  const indent = ' '.repeat(10);
  say(indent, ['dim', why]);
  say(indent, oneLine(pathOf(finding), 200), ['dim', locked ? ' is locked in this lesson.' : '']);
  if (locked) return;
  if (fix.old) say(indent, ['red', `- ${oneLine(fix.old, 400)}`]);
  say(indent, ['green', `+ ${oneLine(fix.words, 400)}`]);
}

export async function lint(name: string, { json, set = [] }: { json?: boolean; set?: string[] }): Promise<void> {
  const source = await readSource(name);
  const { input, scenario } = set.length > 0 ? await withSettings(source, set, undefined) : source;
  const findings = findIn(scenario);
  const locks = ({ fix }: LintFinding) => isLocked(source.base ?? input, fix.path, input);
  if (json) {
    const listed = findings.map((finding) => {
      const { rule, level, tool, summary, why, fix } = finding;
      const change = { before: valueAt(scenario, fix.path) ?? null, after: fixedValue(fix) };
      return {
        rule,
        level,
        tool: tool?.name ?? null,
        path: pathOf(finding),
        summary,
        why,
        fix: locks(finding) ? null : change,
      };
    });
    return sayJson({ findings: listed });
  }
  findings.forEach((finding, index) => {
    const isFirst = index === 0 || finding.tool?.name !== findings[index - 1]?.tool?.name;
    if (isFirst) say(index > 0 ? '\n' : '', ['bold', finding.tool?.name ?? 'System prompt']);
    print(finding, locks(finding));
  });
  const warnings = findings.filter(({ level }) => level === 'warning').length;
  const counts = `\n${plural(warnings, 'warning')} and ${plural(findings.length - warnings, 'suggestion')}.`;
  say(findings.length > 0 ? counts : 'Nothing to suggest.');
}
