import { formatCount, sentence } from '../../lib/core/format';
import { MOST_PARALLEL } from '../../lib/models/mock/moves/action';
import { BURIED_UNDER } from '../../lib/models/mock/moves/conditions';
import { CONDITIONS, MOVES } from '../../lib/models/mock/vocabulary';
import { code, markdownTable } from './tables';

const rowsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([name, label]) => [code(name), sentence(label)]);

export function mockRuleReference(): string {
  return `# The mock's conditions and moves

These are the words that [a rule of the mock](../mock.md#rules) may use.

## Conditions

${markdownTable(['`when`', 'Holds when'], rowsOf(CONDITIONS))}

For \`buried\`, a long history is one of more than ${formatCount(BURIED_UNDER)} characters.

## Moves

${markdownTable(['`do`', 'Move'], rowsOf(MOVES))}

\`work\` makes the plan's next call. \`follow-leads\` makes up to ${MOST_PARALLEL} calls at a time.
`;
}
