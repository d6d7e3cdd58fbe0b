import { byteMeter } from '../../core/bytes';
import { InputError } from '../../core/errors';
import { formatMegabytes, MEGABYTE } from '../../core/limits';
import { parseTokenizerJson } from './tokenizer-json';

interface DownloadOptions {
  signal?: AbortSignal;
  /** `total` is left out when the server does not give it. */
  onProgress?: (progress: { loaded: number; total?: number }) => void;
}

const HUB_NAME = /^\w[\w.-]{0,95}(\/\w[\w.-]{0,95})?$/;
const LARGEST_VOCABULARY = 100 * MEGABYTE;
const USE_A_FILE = 'download its tokenizer.json and choose that file';

function refusal(name: string, status: number): string {
  // The hub answers 401 for a name that does not exist, too.
  if (status === 401) return `"${name}" is not on Hugging Face, or needs an account. Check the name, or ${USE_A_FILE}.`;
  if (status === 403) return `Hugging Face does not let everyone read "${name}". Sign in there, ${USE_A_FILE}.`;
  if (status === 404) return `Hugging Face has no tokenizer.json for "${name}". Check the name.`;
  return `Hugging Face answered ${status} for "${name}". Try again later.`;
}

async function fetchText(name: string, { signal, onProgress }: DownloadOptions): Promise<string> {
  const response = await fetch(`https://huggingface.co/${name}/resolve/main/tokenizer.json`, { signal });
  if (!response.ok) throw new InputError(refusal(name, response.status));
  const length = Number(response.headers.get('content-length'));
  const meter = byteMeter((loaded) => {
    if (loaded > LARGEST_VOCABULARY)
      throw new InputError(`The tokenizer.json of "${name}" is over ${formatMegabytes(LARGEST_VOCABULARY)}.`);
    // A compressed reply outgrows its stated length.
    onProgress?.(loaded <= length ? { loaded, total: length } : { loaded });
  });
  return new Response(response.body?.pipeThrough(meter)).text();
}

/** The text of a model's `tokenizer.json` on Hugging Face, checked so that it is fit to cache. */
export async function downloadVocabulary(name: string, options: DownloadOptions = {}): Promise<string> {
  if (!HUB_NAME.test(name)) throw new InputError(`"${name}" is not a Hugging Face name, such as Qwen/Qwen3-0.6B.`);
  const text = await fetchText(name, options).catch((error: unknown) => {
    if (error instanceof InputError || options.signal?.aborted) throw error;
    throw new InputError(`Could not reach Hugging Face for "${name}". Check your connection, or ${USE_A_FILE}.`);
  });
  parseTokenizerJson(name, text);
  return text;
}
