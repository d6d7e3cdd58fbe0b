import type { Rates } from './money';
import type { RealProvider } from './providers';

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

/** A GGUF model that runs inside the page. */
export interface BrowserModel extends Pick<RealModel, 'id' | 'maxOutputTokens' | 'temperature'> {
  seed: number;
}

/** Hosts raise a smaller output cap without saying so, so a call that cannot afford this many is not sent. */
export const MIN_OUTPUT_TOKENS = 16;

/** Providers sometimes bill a few tokens past the cap, so the cap is set this much lower. */
export const OUTPUT_MARGIN = 4;
