import type { LanguageModelMiddleware } from 'ai';

// `ai` does not export its providers' types, and they change name with each major version.
type Wrapped = Parameters<NonNullable<LanguageModelMiddleware['wrapGenerate']>>[0];

export type Model = Wrapped['model'];
export type Request = Wrapped['params'];
export type PromptMessage = Request['prompt'][number];
export type Generated = Awaited<ReturnType<Model['doGenerate']>>;
export type ReplyPart = Generated['content'][number];
export type Finish = Pick<Generated, 'finishReason' | 'usage'>;
export type CallPart = Extract<ReplyPart, { type: 'tool-call' }>;
export type ResultPart = Extract<PromptMessage['content'][number], { type: 'tool-result' }>;
export type Metadata = NonNullable<CallPart['providerMetadata']>;
export type StreamPart =
  Awaited<ReturnType<Model['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;

/**
 * The SDK ends its loop at a reply without calls. To send an answer back, the adapter adds a call of this tool, which
 * the model is never offered and never sees.
 */
export const SEND_BACK = 'reins_guardrail';

/** A call for the SDK to run, and not one that the provider has run itself. */
export const isClientCall = (part: ReplyPart | StreamPart): part is CallPart =>
  part.type === 'tool-call' && !part.providerExecuted;

/** The model has to call a tool, so it cannot answer. */
export const forcesCall = (toolChoice?: Request['toolChoice'] | string): boolean =>
  ['required', 'tool'].includes((typeof toolChoice === 'string' ? toolChoice : toolChoice?.type) ?? '');

/** Claude, through whichever provider package, or a model behind Anthropic's API. */
export const isClaude = ({ provider, modelId }: Pick<Model, 'provider' | 'modelId'>): boolean =>
  /claude|anthropic/i.test(`${provider} ${modelId}`);
