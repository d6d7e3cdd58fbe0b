// Holds one model in memory, in wllama's own worker, so that each step reads only what is new since the last.

import type { ChatCompletionParams, Wllama } from '@wllama/wllama';
import { errorMessage, InputError } from '../../core/errors';
import { stringifyJson } from '../../core/json';
import type { BrowserModel } from '../../core/model';
import type { ModelRequest } from '../../core/ports';
import { createQueue } from '../../core/queue';
import { createBrowserModel, writeRequest } from '../../models/browser/browser-model';
import { modelName } from '../../models/browser/catalog';
import type { LoadedModel, WithModel } from '../../models/browser/chat';
import { explainCrash, LOAD_SETTINGS } from '../../models/browser/llama-cpp';
import { readModel, type StoredModel } from '../storage/models';
import { createWllama } from './llama-files';

/** After this, its gigabyte of memory is given back. */
const IDLE_MS = 600_000;

let current: { version: StoredModel['version']; wllama: Wllama; model: LoadedModel } | undefined;
const enqueue = createQueue();
let idle: ReturnType<typeof setTimeout> | undefined;

function unload(): void {
  void current?.wllama.exit();
  current = undefined;
}

async function load({ id, file, version }: StoredModel): Promise<LoadedModel> {
  unload();
  // llama.cpp says why it failed in its log alone.
  let log: string[] = [];
  const note = (...words: unknown[]) => void log.push(words.map(errorMessage).join(' '));
  const wllama = await createWllama({ warn: note, error: note });
  const explain = (error: unknown, doing: 'load' | 'reply') =>
    explainCrash(modelName(id), doing, [...log, errorMessage(error)]);
  try {
    await wllama.loadModel([file], LOAD_SETTINGS);
    if (!wllama.getLoadedContextInfo().has_chat) throw new Error('It is not a chat model.');
  } catch (error) {
    await wllama.exit();
    throw explain(error, 'load');
  }
  const model: LoadedModel = {
    chatTemplate: wllama.getChatTemplate() ?? '',
    async complete(request, abortSignal, onChunk) {
      log = [];
      // biome-ignore lint/plugin: wllama cannot write a bigint, which only a schema's bounds can hold
      const params: ChatCompletionParams = JSON.parse(stringifyJson(request));
      try {
        await wllama.createChatCompletion({ ...params, stream: true, abortSignal, onData: onChunk });
      } catch (error) {
        if (abortSignal.aborted) return;
        unload();
        throw explain(error, 'reply');
      }
    },
  };
  current = { version, wllama, model };
  return model;
}

const withModel: WithModel = (id, signal, use) => {
  const turn = enqueue(async () => {
    clearTimeout(idle);
    signal.throwIfAborted();
    const stored = await readModel(id);
    if (!stored) throw new InputError(`${modelName(id)} is not in this browser. Add it under Model.`);
    return use(current?.version === stored.version ? current.model : await load(stored));
  });
  void enqueue(() => {
    idle = setTimeout(unload, IDLE_MS);
  });
  return turn;
};

export const openBrowserModel = (model: BrowserModel) => createBrowserModel(model, () => performance.now(), withModel);

export const sentRequest = (model: BrowserModel, request: ModelRequest) => writeRequest(model, request, withModel);
