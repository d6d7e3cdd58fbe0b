import { plural } from '../../core/format';
import { valueAt } from '../../core/paths';
import { dottedPath, fixedValue, type LintFinding } from '../../lint/finding';
import { lint as findIn } from '../../lint/lint';
import { isLocked } from '../../scenario/edits/locks';
import { withSettings } from '../run/settings';
import { readSource } from '../run/source';
import { oneLine, say, sayJson } from '../terminal';

/** A finding, as `--json` prints it. */
interface LintLine {
  rule: string;
  level: 'warning' | 'style';
  /** Null for a finding about the prompt or the scenario. */
  tool: string | null;
  /** Where it is, as `--set` takes it. */
  path: string;
  summary: string;
  why: string;
  /** `--set PATH=AFTER` applies it. Null where there is no fix, or a lesson locks the path. */
  fix: { before: unknown; after: unknown } | null;
}

const headingOf = ({ tool, path }: LintFinding) => tool?.name ?? (path[0] === 'system' ? 'System prompt' : 'Scenario');

function print(finding: LintFinding, locked: boolean): void {
  const { level, summary, rule, why, fix } = finding;
  say('  ', [level === 'warning' ? 'yellow' : 'cyan', level.padEnd(8)], oneLine(summary, 200), ['dim', `  ${rule}`]);
  const indent = ' '.repeat(10);
  say(indent, ['dim', why]);
  say(indent, oneLine(dottedPath(finding), 200), ['dim', locked ? ' is locked in this lesson.' : '']);
  if (locked || !fix) return;
  if (fix.old) say(indent, ['red', `- ${oneLine(fix.old, 400)}`]);
  say(indent, ['green', `+ ${oneLine(fix.words, 400)}`]);
}

export async function lint(name: string, { json, set = [] }: { json?: boolean; set?: string[] }): Promise<void> {
  const source = await readSource(name);
  const { input, scenario } = set.length > 0 ? await withSettings(source, set, undefined) : source;
  const findings = findIn(scenario);
  const locks = ({ path }: LintFinding) => isLocked(source.base ?? input, path, input);
  if (json) {
    const listed = findings.map((finding): LintLine => {
      const { rule, level, tool, summary, why, fix } = finding;
      const change = fix ? { before: valueAt(scenario, fix.path) ?? null, after: fixedValue(fix) } : null;
      return {
        rule,
        level,
        tool: tool?.name ?? null,
        path: dottedPath(finding),
        summary,
        why,
        fix: locks(finding) ? null : change,
      };
    });
    return sayJson({ findings: listed });
  }
  findings.forEach((finding, index) => {
    const before = findings[index - 1];
    const isFirst = !before || headingOf(before) !== headingOf(finding);
    if (isFirst) say(index > 0 ? '\n' : '', ['bold', headingOf(finding)]);
    print(finding, locks(finding));
  });
  const warnings = findings.filter(({ level }) => level === 'warning').length;
  const counts = `\n${plural(warnings, 'warning')} and ${plural(findings.length - warnings, 'suggestion')}.`;
  say(findings.length > 0 ? counts : 'Nothing to suggest.');
}
