import { errorMessage } from '../../core/errors';
import { MIN_OUTPUT_TOKENS } from '../../core/model';
import { claudeMaximum } from '../../cost/longest-reply';
import { isClaude, type Metadata, type Model, type Request } from './sdk';

/** Anthropic's least thinking budget, which is also its package's default. */
const LEAST_THINKING = 1024;
/** The option that sets Claude's thinking: in Anthropic's package, and in Bedrock's. */
const THINKING_OPTIONS = { anthropic: 'thinking', bedrock: 'reasoningConfig' };
/** AI SDK 7 turns its `reasoning` setting into this share of the model's maximum, on models without adaptive thinking. */
const REASONING_SHARES: Record<string, number> = {
  minimal: 0.02,
  low: 0.1,
  medium: 0.3,
  high: 0.6,
  xhigh: 0.9,
  max: 0.95,
};
const BEFORE_ADAPTIVE = /claude-(?:3|\w+-4(?![.-][6-9]\b))/;

type Thinking = { type?: string; budgetTokens?: number };

/** A provider that was given a name of its own reads its options under that name too. */
function thinkingOptions({ providerOptions = {} }: Request): [provider: string, option: string][] {
  return Object.entries(providerOptions).flatMap(([provider, options]) =>
    Object.values(THINKING_OPTIONS).flatMap((option): [string, string][] =>
      options?.[option] ? [[provider, option]] : [],
    ),
  );
}

/** What Claude's provider packages add to the cap that they are given. */
function thinkingBudget(request: Request, model: Model): number {
  if (!isClaude(model)) return 0;
  const set = thinkingOptions(request).map(([name, option]) => request.providerOptions?.[name]?.[option] as Thinking);
  const enabled = set.find(({ type }) => type === 'enabled');
  if (enabled) return enabled.budgetTokens ?? LEAST_THINKING;
  const share = 'reasoning' in request ? REASONING_SHARES[String(request.reasoning)] : undefined;
  if (!share || set.length > 0 || !BEFORE_ADAPTIVE.test(model.modelId)) return 0;
  return Math.max(LEAST_THINKING, Math.round(share * claudeMaximum(model.modelId)));
}

/** OpenAI's package sends this option in place of the cap. */
function openAiCap({ providerOptions }: Request): number | undefined {
  const cap = providerOptions?.openai?.maxCompletionTokens;
  return typeof cap === 'number' ? cap : undefined;
}

/** The most output that the program's request can be billed for. Infinite when it sets no cap. */
export const outputWanted = (request: Request, model: Model): number =>
  (openAiCap(request) ?? request.maxOutputTokens ?? Infinity) + thinkingBudget(request, model);

function withOption(options: Metadata | undefined, provider: string, option: string, value: Thinking | number) {
  return { ...options, [provider]: { ...options?.[provider], [option]: value } };
}

/** The request, cut down to be billed for at most `allowed` tokens. Thinking then gets up to half of them. */
export function withinCap(request: Request, model: Model, allowed: number): Request {
  if (allowed >= outputWanted(request, model)) return request;
  let { providerOptions } = request;
  if (openAiCap(request)) providerOptions = withOption(providerOptions, 'openai', 'maxCompletionTokens', allowed);
  const wanted = thinkingBudget(request, model);
  if (wanted === 0) return { ...request, providerOptions, maxOutputTokens: allowed };

  const forAnswer = Math.min(request.maxOutputTokens ?? Infinity, Math.ceil(allowed / 2));
  const share = Math.max(LEAST_THINKING, Math.min(wanted, allowed - forAnswer));
  const budgetTokens = allowed - share < MIN_OUTPUT_TOKENS ? 0 : share;
  const thinking = budgetTokens > 0 ? { type: 'enabled', budgetTokens } : { type: 'disabled' };
  const set = thinkingOptions(request);
  for (const [provider, option] of set.length > 0 ? set : Object.entries(THINKING_OPTIONS)) {
    const own = providerOptions?.[provider]?.[option] as Thinking | undefined;
    providerOptions = withOption(providerOptions, provider, option, budgetTokens ? { ...own, ...thinking } : thinking);
  }
  const maxOutputTokens = Math.min(request.maxOutputTokens ?? Infinity, allowed - budgetTokens);
  return { ...request, providerOptions, maxOutputTokens };
}

export const isRefusal = (error: unknown): boolean =>
  error instanceof Error && 'statusCode' in error && Number(error.statusCode) >= 400;

const NAMES_CAP = /max(?:imum)?[ _]?(?:output|completion|new)?[ _]?tokens|context (?:length|window|size)/i;
const TOO_HIGH = /too (?:large|high|big)|at most|less than|exceed|maximum|range|<=/i;

/** The host says that its model cannot write that much. Then it cannot pass the budget either, and needs no cap. */
export function isCapTooHigh(error: unknown): boolean {
  const isBadRequest = error instanceof Error && 'statusCode' in error && [400, 422].includes(Number(error.statusCode));
  return isBadRequest && NAMES_CAP.test(errorMessage(error)) && TOO_HIGH.test(errorMessage(error));
}
