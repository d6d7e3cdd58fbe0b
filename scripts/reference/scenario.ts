import { scenarioJsonSchema } from '../../lib/scenario/schema';
import { keyTable, mapsIn } from './tables';

export const EXAMPLE = `version: 1
name: Where is my order?
system: You answer questions about orders for a small shop.
task: Look up order A-17 and say whether it has shipped.
seed: 7
model: { provider: mock, behaviour: careful, pricedAs: gpt-4o }
tools:
  - name: get_order
    description: Look up one order by its id.
    sideEffect: read-only
    parameters: { type: object, properties: { id: { type: string } }, required: [id] }
    responses: # the first match wins
      - read: orders/{{id}}
      - error: { code: NOT_FOUND, message: No order has this id., recoverable: false }
  - name: cancel_order
    description: Cancel and refund. Use it only when the customer asks.
    sideEffect: destructive
    parameters: { type: object, properties: { id: { type: string } }, required: [id] }
    responses:
      - { update: "orders/{{id}}", value: { status: cancelled } }
  - give_up
world:
  orders:
    A-17: { status: shipped, total: 58 }
guards:
  max-steps: { limit: 10 }
  budget: { usd: 0.25 }
  no-progress: false
expect:
  status: answered
  calls: [get_order]
  never: [cancel_order]
`;

const INTRO = `# Scenario files

A scenario is one YAML or JSON file that holds a task, a model, tools and guards. Only \`task\` is required.
Open it in the page, or run it with \`reins run FILE\`. A mistake gets a message with its line, and an unknown key also
gets the nearest known one.

\`\`\`yaml
${EXAMPLE}\`\`\`

Put text in quotes if it holds \`: \` or \` #\`, or starts with \`{{\`. Anchors, aliases and \`<<: *anchor\` work.
The guards' options are in [guards.md](guards.md), sharing is in [links.md](links.md), and sizes are in [Limits](reference/limits.md).`;

const SETTINGS = `## Changing a value from the command line

\`reins run FILE --set PATH=VALUE\` changes one value for that run. An item of a list is addressed by its name or index.
The value is YAML, except where the scenario wants text: there it is taken as typed.

\`\`\`sh
reins run order.yaml --set guards.max-steps.limit=5 --set 'tools.get_order.description=Fetch an order.'
\`\`\`

Going from the mock to a real model turns \`max-steps\`, \`budget\` and \`approval\` back on, unless the same command
sets them.`;

/** Maps that would repeat an earlier table. */
const ECHOES: Record<string, string> = {
  'tools[].responses[].sequence[]': 'The keys of a response, less `when`, `whenWorld`, `chance` and `sequence`.',
  'lesson.twin.expect': 'The same as `expect`.',
  'cases[].expect': 'The same as `expect`.',
  'agents[].rules[]': 'The same as `model.rules[]`.',
};

export function scenarioReference(): string {
  const sections = mapsIn(scenarioJsonSchema())
    .filter(({ path }) => !/(^|\.)guards\b|\.sequence\[\]\.|\.expect\./.test(path))
    .map(({ path, schema }) => `## ${path ? `\`${path}\`` : 'Top level'}\n\n${ECHOES[path] ?? keyTable(schema)}`);
  return `${[INTRO, ...sections, SETTINGS].join('\n\n')}\n`;
}
