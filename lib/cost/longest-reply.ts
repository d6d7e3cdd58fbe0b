/** The first pattern that fits a model's id gives its most output tokens. The price table has no such figures. */
const CLAUDE: [RegExp, number][] = [
  [/claude-3[.-]7/, 64_000],
  [/claude-3[.-]5/, 8192],
  [/claude-3/, 4096],
  [/claude-opus-4(?![.-][5-9]\b)/, 32_000],
  [/claude-\w+-4(?![.-][6-9]\b)/, 64_000],
];
const LATEST_CLAUDE = 128_000;
const GEMINI: [RegExp, number][] = [
  [/gemini-(?:1|2\.0)/, 8192],
  [/gemini-/, 65_536],
];

const lookUp = (table: [RegExp, number][], id: string) => table.find(([pattern]) => pattern.test(id))?.[1];

export const claudeMaximum = (id: string): number => lookUp(CLAUDE, id) ?? LATEST_CLAUDE;

async function openAiMaximum(id: string): Promise<number | undefined> {
  const specs: Record<string, object> = await import('gpt-tokenizer/models');
  const spec: { max_output_tokens?: number; context_window?: number } | undefined = specs[id.replace(/^openai\//, '')];
  // Where input and output share one limit, no cap of that size can be sent.
  return spec?.max_output_tokens === spec?.context_window ? undefined : spec?.max_output_tokens;
}

/** The most tokens that a model can write in one reply, where that is known. */
export async function findLongestReply(id: string): Promise<number | undefined> {
  return id.includes('claude-') ? claudeMaximum(id) : (lookUp(GEMINI, id) ?? (await openAiMaximum(id)));
}
