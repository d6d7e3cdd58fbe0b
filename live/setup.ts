import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Writable } from 'node:stream';
import which from 'which';
import { InputError } from '../lib/core/errors';
import { run } from '../scripts/run-command';
import { convertToGguf, MODEL_FILES } from './convert';

export const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

export const CACHE = resolve('.cache', 'live');

/** The program that LLAMA_SERVER names, else one on PATH, else conda-forge's. */
export function findServer(): string {
  const own = process.env.LLAMA_SERVER || which.sync('llama-server', { nothrow: true });
  if (own) return own;
  const prefix = join(CACHE, 'llama.cpp');
  const installed = join(prefix, 'bin', 'llama-server');
  if (existsSync(installed)) return installed;
  if (!which.sync('micromamba', { nothrow: true })) {
    throw new InputError(
      "The live test needs llama.cpp's llama-server. Install it (brew install llama.cpp, or conda install -c " +
        'conda-forge llama.cpp) and put it on PATH or in LLAMA_SERVER. With micromamba on PATH, it is installed for you.',
    );
  }
  console.log(`Installing llama.cpp in ${prefix}`);
  const build = process.platform === 'linux' ? 'llama.cpp=*=cpu*' : 'llama.cpp';
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', build]);
  return installed;
}

async function download(model: string, name: string, folder: string): Promise<void> {
  console.log(`Downloading ${name} of ${model}`);
  const response = await fetch(`https://huggingface.co/${model}/resolve/main/${name}`).catch(() => undefined);
  if (!response?.ok || !response.body) {
    throw new InputError(`Hugging Face ${response ? `answered ${response.status}` : 'is out of reach'} for ${name}.`);
  }
  await response.body.pipeTo(Writable.toWeb(createWriteStream(join(folder, name))));
}

/** The model's own weights, fetched and repacked once. */
export async function findModel(model = MODEL, precision: 'bf16' | 'q8' = 'bf16'): Promise<string> {
  const file = join(CACHE, `${encodeURIComponent(model)}-${precision}.gguf`);
  if (existsSync(file)) return file;
  const folder = join(CACHE, 'download');
  mkdirSync(folder, { recursive: true });
  await Promise.all(MODEL_FILES.map((name) => download(model, name, folder)));
  // Renamed into place, so that a run that was cut short leaves no half of a model.
  convertToGguf(folder, join(folder, 'model.gguf'), precision);
  renameSync(join(folder, 'model.gguf'), file);
  rmSync(folder, { recursive: true });
  return file;
}

/** The smallest of the models that the page offers, at the same precision. */
export const findBrowserModel = () => findModel('HuggingFaceTB/SmolLM2-360M-Instruct', 'q8');
