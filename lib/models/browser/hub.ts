import { InputError } from '../../core/errors';
import { parseJson } from '../../core/json';
import { objectsAt, textAt } from '../providers/json-path';
import { parseHubId } from './catalog';

const HUB = 'https://huggingface.co';
const USE_A_FILE = 'download the .gguf yourself and choose that file';
/** What llama.cpp picks too, when no size of the weights is named. */
const USUAL_QUANTS = ['Q4_K_M', 'Q8_0', ''];

async function ask(id: string, path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`${HUB}/${path}`, init).catch((error) => {
    if (init.signal?.aborted) throw error;
    throw new InputError(`Could not reach Hugging Face. Check your connection, or ${USE_A_FILE}.`);
  });
  if (response.ok) return response;
  // The hub answers 401 for a name that does not exist, too.
  if ([401, 403, 404].includes(response.status))
    throw new InputError(`"${id}" is not on Hugging Face, or needs an account. Check the name, or ${USE_A_FILE}.`);
  throw new InputError(`Hugging Face answered ${response.status} for "${id}". Try again later.`);
}

async function pickFile(id: string, repo: string, quant: string | undefined, signal: AbortSignal): Promise<string> {
  const listing = await ask(id, `api/models/${repo}/tree/main?recursive=true`, { signal });
  const files = objectsAt(parseJson(await listing.text()))
    .map((entry) => textAt(entry, 'path') ?? '')
    .filter((path) => path.endsWith('.gguf') && !path.includes('mmproj'));
  const [file] = (quant ? [quant] : USUAL_QUANTS).flatMap((wanted) =>
    files.filter((path) => path.toUpperCase().includes(wanted.toUpperCase())),
  );
  if (file) return file;
  throw new InputError(`${repo} has no ${quant ?? '.gguf'} file. The repositories that do mostly end in -GGUF.`);
}

/** With `HEAD`, this only asks how large the model is. */
export async function fetchModel(id: string, method: 'HEAD' | 'GET', signal: AbortSignal) {
  const hubId = parseHubId(id);
  if (!hubId) throw new InputError(`"${id}" is not a Hugging Face name.`);
  const file = hubId.file ?? (await pickFile(id, hubId.repo, hubId.quant, signal));
  if (/-\d{5}-of-\d{5}\.gguf$/.test(file))
    throw new InputError(`${file} is one part of a split model. Choose a model that is a single file.`);
  const { body, headers } = await ask(id, `${hubId.repo}/resolve/main/${file}`, { method, signal, cache: 'no-store' });
  const bytes = Number(headers.get('content-length'));
  if (!bytes) throw new InputError(`Hugging Face did not say how large "${id}" is. Try again, or ${USE_A_FILE}.`);
  return { body: body ?? new Blob().stream(), bytes };
}
