import { FILE_PREFIX } from '../../cost/tokenizer-names';

/** The first is the one that a newcomer gets. */
export const OFFERED_MODELS = [
  {
    id: 'Qwen/Qwen3-0.6B-GGUF/Qwen3-0.6B-Q8_0.gguf',
    name: 'Qwen3 0.6B',
    bytes: 639e6,
    note: 'Trained to call tools. A good first choice.',
  },
  {
    id: 'unsloth/Qwen3-1.7B-GGUF/Qwen3-1.7B-Q4_K_M.gguf',
    name: 'Qwen3 1.7B',
    bytes: 1107e6,
    note: 'The ablest, but slow without a graphics card.',
  },
  {
    id: 'HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/smollm2-360m-instruct-q8_0.gguf',
    name: 'SmolLM2 360M',
    bytes: 386e6,
    note: 'The quickest, but poor at choosing among tools.',
  },
] as const;

/** The default `deadline`. On a laptop's processor, one healthy step can take a minute. */
export const BROWSER_DEADLINE_SECONDS = 3600;

/** What a wait or a message calls it. */
export const BROWSER_MODEL = 'the model in this browser';

const HUB_ID = /^(?<repo>\w[\w.-]*\/\w[\w.-]*)(?::(?<quant>\w+)|\/(?<file>(?:\w[\w.+-]*\/)*\w[\w.+-]*\.gguf))?$/;

/** Undefined for a file of the user's own, and for an id that names nothing. */
export function parseHubId(id: string): { repo: string; quant?: string; file?: string } | undefined {
  const { repo, quant, file } = HUB_ID.exec(id)?.groups ?? {};
  return repo ? { repo, quant, file } : undefined;
}

export function idProblem(id: string): string | undefined {
  if (id.startsWith(FILE_PREFIX) || parseHubId(id)) return undefined;
  return 'must be a Hugging Face name (owner/repo, owner/repo:Q4_K_M or owner/repo/file.gguf), or file:NAME for a file';
}

export const findOffer = (id: string) => OFFERED_MODELS.find((model) => model.id === id);

export const modelName = (id: string): string => findOffer(id)?.name ?? id.replace(FILE_PREFIX, '');

/** For the command line, which has no browser to run it in. */
export function llamaCppAdvice(id: string): string {
  const { repo, quant, file } = parseHubId(id) ?? {};
  const fromHub = file ? `--hf-repo ${repo} --hf-file ${file}` : `--hf-repo ${repo}${quant ? `:${quant}` : ''}`;
  return [
    'The provider browser runs only in the page: start it with "reins serve". To run the same model here, start llama.cpp:',
    `  llama-server --jinja ${repo ? fromHub : '--model FILE.gguf'}`,
    'Then add this to your command:',
    '  --set model.provider=openai-compatible --set model.baseUrl=http://localhost:8080/v1 --set model.price.input=0 --set model.price.output=0',
  ].join('\n');
}
