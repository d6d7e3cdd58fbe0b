import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { InputError } from '../core/errors';
import { MEGABYTE } from '../core/limits';
import type { ReadVocabulary } from '../cost/tokenizer';
import { FILE_PREFIX } from '../cost/tokenizer-names';
import { downloadVocabulary } from '../cost/vocabularies/download';
import { fileProblem, readText } from './files';
import { sayAside, showStatus } from './terminal';

const LARGEST_FILE = 100 * MEGABYTE;

async function fromHuggingFace(name: string): Promise<string> {
  const folder = join(envPaths('reins', { suffix: '' }).cache, 'tokenizers');
  const file = join(folder, `${encodeURIComponent(name)}.json`);
  if (existsSync(file)) return readText(file, LARGEST_FILE);

  const text = await downloadVocabulary(name, {
    onProgress: ({ loaded }) => showStatus(() => `Downloading ${name}: ${(loaded / MEGABYTE).toFixed(1)} MB`),
  });
  try {
    // Renamed into place, so that no other run ever reads half a file.
    await mkdir(folder, { recursive: true });
    await writeFile(`${file}.${process.pid}`, text);
    await rename(`${file}.${process.pid}`, file);
  } catch (error) {
    sayAside(`${fileProblem(file, 'written', error).message} The tokenizer will be downloaded again next time.`);
  }
  return text;
}

/** `folder` is where `file:` names start from. Without one, the name is somebody else's and opens no file. */
export function vocabularyReader(folder: string | undefined): ReadVocabulary {
  return async (name) => {
    if (!name.startsWith(FILE_PREFIX)) return fromHuggingFace(name);
    if (folder !== undefined) return readText(resolve(folder, name.slice(FILE_PREFIX.length)), LARGEST_FILE);
    throw new InputError(
      `The tokenizer is "${name}", and a link or a log opens no file of yours. Name one with --set model.tokenizer=…`,
    );
  };
}
