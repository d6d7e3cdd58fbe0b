import { stringify } from 'yaml';
import * as z from 'zod';
import { sentence } from '../../lib/core/format';
import type { Guard } from '../../lib/guards/guard';
import { GUARDS } from '../../lib/guards/registry';
import { keyTable, mapsIn, markdownTable } from './tables';

const ACTION_ROWS = [
  ['`note`', 'Reports it, once until its condition clears. Every guard takes this.'],
  ['`nudge`', 'Tells the model what is wrong and how to mend it. An answer that is nudged is sent back.'],
  ['`rewrite`', 'Changes what is sent to the model. The log keeps the whole.'],
  ['`ask`', 'Waits for a person. No answer means no.'],
  ['`block`', 'Refuses that one call. The model gets the reason as its result, and the run goes on.'],
  ['`stop`', 'Ends the run, with a closing report on its findings, its failures and the work left.'],
];

const INTRO = `# Guards

A guard watches a run and reports what it finds. Its \`action\` decides what happens then.

\`\`\`yaml
guards:
  max-steps: { limit: 30 }   # other options keep their defaults
  no-progress: false         # off
  plan-first: true           # an opt-in guard, on
\`\`\`

A guard that is left out is on with its defaults, unless it is opt-in. A setting that names a tool or argument that does
not exist is an error, and so is an opt-in guard with nothing to enforce.

## Actions and ladders

From the weakest to the strongest:

${markdownTable(['Action', 'What it does'], ACTION_ROWS)}

A list of actions is a ladder. With \`[nudge, stop]\`, the first finding nudges and the same finding in a later step stops.
A ladder climbs one rung a step at most, its last rung repeats, and it starts again when the condition clears.
\`tool-quota\` and \`verify-answer\` count the model's tries themselves, and reach their last rung when those are used up.

When several guards fire at once, all are recorded and the strongest action wins. Of equals, the first on this page does.
Arguments that a person edits while approving a call are checked again.`;

function sectionOf({ id, title, optIn, catches, costs, misfires, options, example = {} }: Guard): string {
  const tables = mapsIn(z.toJSONSchema(options, { io: 'input' })).map(({ path, schema }) =>
    path ? `In \`${path}\`:\n\n${keyTable(schema)}` : keyTable(schema),
  );
  const setting = Object.keys(example).length > 0 ? example : true;
  return [
    `### ${id}`,
    `${title}. ${optIn ? 'Opt-in' : 'On by default'}.`,
    `- **Catches:** ${catches}\n- **Costs:** ${costs}\n- **Misfires:** ${misfires}`,
    ...tables,
    `\`\`\`yaml\n${stringify({ guards: { [id]: setting } })}\`\`\``,
  ].join('\n\n');
}

export function guardReference(): string {
  const groups = [...new Set(GUARDS.map(({ group }) => group))].map((group) => {
    return { title: sentence(group), guards: GUARDS.filter((guard) => guard.group === group) };
  });
  const link = ({ id, optIn }: Guard) => `[\`${id}\`](#${id})${optIn ? ' (opt-in)' : ''}`;
  const index = markdownTable(
    ['Group', 'Guards'],
    groups.map(({ title, guards }) => [title, guards.map(link).join(', ')]),
  );
  const sections = groups.flatMap(({ title, guards }) => [`## ${title}`, ...guards.map(sectionOf)]);
  return `${[INTRO, '## All guards', index, ...sections].join('\n\n')}\n`;
}
