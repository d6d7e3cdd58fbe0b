import type { Rates } from './money';

export const REAL_PROVIDERS = ['openai', 'anthropic', 'gemini', 'openai-compatible'] as const;
export type RealProvider = (typeof REAL_PROVIDERS)[number];

/** The wire formats, which frame and bill the same conversation differently. */
export const APIS = ['openai-chat', 'openai-responses', 'anthropic', 'gemini', 'openai-compatible'] as const;
export type Api = (typeof APIS)[number];

export const API_OF: Record<RealProvider, Api> = {
  openai: 'openai-responses',
  anthropic: 'anthropic',
  gemini: 'gemini',
  'openai-compatible': 'openai-compatible',
};

export interface RealModel {
  provider: RealProvider;
  id: string;
  /** For `openai-compatible` only. */
  baseUrl?: string;
  maxOutputTokens: number;
  temperature?: number;
  tokenizer?: string;
  price?: Rates;
}

/** Hosts raise a smaller output cap without saying so, so a call that cannot afford this many is not sent. */
export const MIN_OUTPUT_TOKENS = 16;

/** Providers have billed a few tokens past the cap. */
export const OUTPUT_MARGIN = 4;
