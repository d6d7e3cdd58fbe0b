export const BUNDLED_TOKENIZERS = ['o200k_base', 'cl100k_base'] as const;
export type BundledTokenizer = (typeof BUNDLED_TOKENIZERS)[number];

/** Starts the name of a `tokenizer.json` that the user chose. */
export const FILE_PREFIX = 'file:';

/** Open-weight vocabularies that Hugging Face serves without an account. */
export const SUGGESTED_TOKENIZERS = [
  'Qwen/Qwen3-0.6B',
  'deepseek-ai/DeepSeek-V3',
  'microsoft/Phi-3.5-mini-instruct',
  'HuggingFaceTB/SmolLM2-135M-Instruct',
] as const;

export function isBundledTokenizer(name: string): name is BundledTokenizer {
  return BUNDLED_TOKENIZERS.some((bundled) => bundled === name);
}

/** The bundled vocabulary that counts most like this model's own. */
export function nearestTokenizer(modelId: string): BundledTokenizer {
  return /gpt-3\.?5|gpt-4(?![o.\d])|claude|llama-?3|qwen/i.test(modelId) ? 'cl100k_base' : 'o200k_base';
}
