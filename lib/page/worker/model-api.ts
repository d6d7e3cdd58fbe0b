import type { RealModel } from '../../core/model';
import { findPrice, listPricedModels } from '../../cost/prices';
import { forgetTokenizer, loadTokenizer } from '../../cost/tokenizer';
import { FILE_PREFIX } from '../../cost/tokenizer-names';
import { downloadVocabulary } from '../../cost/vocabularies/download';
import { accessTo } from '../../run/ports';
import { readFileText } from '../../scenario/text';
import { environment, keepVocabulary, setKey } from './environment';

const MOST_PIECES = 3000;

let download: AbortController | undefined;

/** Tries a vocabulary before keeping it, so that a bad one never takes a good one's place. */
async function adopt(name: string, text: string): Promise<string> {
  forgetTokenizer(name);
  await loadTokenizer(name, async () => text);
  await keepVocabulary(name, text);
  return name;
}

/** Models, their prices and their tokenizers. */
export const modelApi = {
  setKey,
  findPrice,
  listPricedModels,

  async checkConnection(model: Pick<RealModel, 'provider' | 'baseUrl' | 'id'>) {
    const { checkConnection } = await import('../../models/providers/connection');
    return checkConnection(model, accessTo(model, environment), new AbortController().signal);
  },

  async downloadVocabulary(name: string, onProgress: (progress: { loaded: number; total?: number }) => void) {
    download = new AbortController();
    return adopt(name, await downloadVocabulary(name, { signal: download.signal, onProgress }));
  },

  async keepLlamaCpp() {
    await (await import('./llama-files')).createWllama();
  },

  cancelDownload: () => download?.abort(),

  async addVocabulary(file: File, name = FILE_PREFIX + file.name) {
    return adopt(name, await readFileText(file));
  },

  async tokenize(name: string, text: string) {
    const { count, pieces } = await loadTokenizer(name, environment.readVocabulary);
    return { count: count(text), pieces: pieces(text.slice(0, MOST_PIECES * 16)).slice(0, MOST_PIECES) };
  },
};
