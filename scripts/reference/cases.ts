import { COLUMNS } from '../../lib/tune/case-columns';
import { code, markdownTable } from './tables';

const INTRO = `# Columns of a table of cases

These are the headings that [Tune](../tune.md#cases) knows, in any letter case. Separate the items of a list with commas, and
the texts of \`answerHas\` and \`answerLacks\` with \`|\` or line breaks. Any list may be JSON instead, and a call may then
have arguments: \`[{"name": "get_order", "args": {"id": "A-1"}}]\`.`;

export function caseReference(): string {
  const rows = Object.entries(COLUMNS).map(([key, { label, headings }]) => [
    code(key),
    label,
    headings.split(' ').filter(Boolean).map(code).join(', '),
  ]);
  return `${INTRO}\n\n${markdownTable(['Heading', 'Holds', 'Also known as'], rows)}\n`;
}
