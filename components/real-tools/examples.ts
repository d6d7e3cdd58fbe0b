import type { ToolInput } from '@/lib/tools/schema';

const INTRO = "// `args` holds the call's arguments. Return text, or anything that fits in JSON.";

/** For a tool that already has its arguments. */
export const STARTING_CODE = `${INTRO}\n// \`world\` holds the run's records, to read and change.\nreturn { ok: true, received: args };\n`;

export const EXAMPLE_TOOL: ToolInput = {
  name: 'count_words',
  description: 'Count the words in a text, and find the longest.',
  sideEffect: 'read-only',
  parameters: {
    type: 'object',
    properties: { text: { type: 'string', description: 'The text to count.' } },
    required: ['text'],
  },
  code: `${INTRO}
const words = (args.text ?? '').split(/\\s+/).filter(Boolean);

// The model reads what you throw, so give the cause and a next step.
if (words.length === 0) throw new Error('The text is empty. Send some.');

const [longest] = words.sort((a, b) => b.length - a.length);
return { words: words.length, longest };
`,
};

export const STDIO_SERVER: ToolInput = {
  name: 'my_server',
  description: "All of the server's tools.",
  mcp: { command: ['node', 'server.js'], all: true },
};
