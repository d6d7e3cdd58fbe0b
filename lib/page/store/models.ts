// The models that this browser keeps. A download goes on when its dialog is closed.
import { create } from 'zustand';
import { errorMessage } from '../../core/errors';
import { fetchModel } from '../../models/browser/hub';
import { deleteModel, keepModel, listModels, type ModelSource } from '../storage/models';
import { engine } from './engine';

interface Transfer {
  loaded: number;
  total?: number;
  cancel(): void;
}

interface ModelsState {
  /** The size of each, by its id. */
  kept: ReadonlyMap<string, number>;
  transfers: Record<string, Transfer | undefined>;
  errors: Record<string, string | undefined>;
}

export const useModels = create<ModelsState>(() => ({ kept: new Map(), transfers: {}, errors: {} }));

const PROGRESS_BYTES = 1e6;

export async function refreshModels(): Promise<void> {
  // Why storage cannot be used is said when a model is added.
  const models = await listModels().catch(() => []);
  useModels.setState({ kept: new Map(models.map(({ id, file }) => [id, file.size])) });
}

async function add(id: string, open: (signal: AbortSignal) => Promise<ModelSource>): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort();
  const show = (transfer?: Transfer, error?: string) =>
    useModels.setState(({ transfers, errors }) => ({
      transfers: { ...transfers, [id]: transfer },
      errors: { ...errors, [id]: error },
    }));
  show({ loaded: 0, cancel });
  try {
    const source = await open(signal);
    let shown = 0;
    await keepModel(id, source, signal, (loaded) => {
      if (loaded - shown < PROGRESS_BYTES) return;
      shown = loaded;
      show({ loaded, total: source.bytes, cancel });
    });
    // If this fails, the first run tries again and says why.
    await engine()
      .keepLlamaCpp()
      .catch(() => {});
    await refreshModels();
    show();
  } catch (error) {
    show(undefined, signal.aborted ? undefined : errorMessage(error));
    cancel();
  }
}

export const downloadModel = (id: string) => add(id, (signal) => fetchModel(id, 'GET', signal));

export const addModelFile = (id: string, file: File) =>
  add(id, async () => ({ body: file.stream(), bytes: file.size }));

export async function removeModel(id: string): Promise<void> {
  await deleteModel(id);
  await refreshModels();
}
