import { clip } from '../../core/format';
import { formatPath, withValueAt } from '../../core/paths';
import { type Fix, fixedValue, type LintFinding, settingsOf } from '../../lint/finding';
import { currentDraft, edit, updateDraft } from './draft';
import { announce } from './notices';
import { addVariant } from './variants';

export const findingKey = ({ rule, tool, path }: LintFinding) => `${rule} ${tool?.name} ${formatPath(path.slice(2))}`;

/** Undefined goes back to the suggested words. */
export function adjustFix(finding: LintFinding, words: string | undefined): void {
  updateDraft({ fixWords: withValueAt(currentDraft().fixWords, [findingKey(finding)], words) });
}

export function applyFix(finding: LintFinding, fix: Fix): void {
  const { input, fixWords } = currentDraft();
  edit(fix.path, fixedValue(fix));
  adjustFix(finding, undefined);
  const fixed = currentDraft().input;
  const undo = () =>
    currentDraft().input === fixed
      ? updateDraft({ input, fixWords })
      : announce('The scenario has changed since, so this fix can only be undone by hand.');
  announce(`${finding.tool?.name ?? 'The system prompt'} is changed.`, { label: 'Undo', run: undo });
}

export function tryAsVariant(finding: LintFinding, fix: Fix): void {
  addVariant(clip(`Fix ${finding.tool?.name ?? 'prompt'}: ${finding.summary}`, 60), settingsOf(finding, fix));
}
