import { InputError } from '../../core/errors';
import { accessTo } from '../../run/ports';
import type { Environment, PreparedScenario } from '../../run/prepare';
import { browserModelOf } from '../../scenario/real-parts';
import { realModelOf, type Scenario } from '../../scenario/schema';
import { withSupportAsModel } from '../../scenario/support';
import { refusePrograms } from '../../tools/mcp/program';
import { reusingThreads } from '../../tools/sandbox/threads';
import { database } from '../storage/database';

const keys = new Map<string, string>();
/** Vocabularies that the browser would not store still work until the page is closed. */
const unstored = new Map<string, string>();

export class MissingVocabulary extends InputError {}

export function setKey(origin: string, key: string): void {
  if (key) keys.set(origin, key);
  else keys.delete(origin);
}

export async function keepVocabulary(name: string, text: string): Promise<void> {
  try {
    await (await database()).put('vocabularies', text, name);
  } catch {
    unstored.set(name, text);
  }
}

/** Never downloads: a link names its tokenizer, and opening a link must send nothing anywhere. */
async function readVocabulary(name: string): Promise<string> {
  const stored = database().then((db) => db.get('vocabularies', name));
  const text = unstored.get(name) ?? (await stored.catch(() => undefined));
  if (text === undefined) throw new MissingVocabulary(`The tokenizer "${name}" is not in this browser yet.`);
  return text;
}

/** A worker loaded from an address is outside the page's policy, which would not let it compile WebAssembly. */
const startSandbox = reusingThreads(({ onReport, onCrash }) => {
  const worker = new Worker(new URL(`sandbox.js${location.search}`, location.href), { type: 'module' });
  worker.onmessage = ({ data }) => onReport(data);
  worker.onerror = (event) => {
    // Or it would rise to the page as a crash of the engine.
    event.preventDefault();
    onCrash(event.message ?? 'it could not be downloaded. Check your connection.');
  };
  return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
});

export const environment: Environment = {
  readVocabulary,
  keyFor: (origin) => keys.get(origin),
  fetch: (input, init) => fetch(input, init),
  pageOrigin: location.origin,
  startSandbox,
  createBrowserModel: async (model) => (await import('./llama')).openBrowserModel(model),
};

/** Downloads what a run's real calls need. A download that failed in mid-call would count as a call that may be billed. */
export async function loadLiveParts({ scenario }: PreparedScenario): Promise<void> {
  refusePrograms(scenario.tools);
  if (scenario.tools.some(({ mcp }) => mcp)) await import('../../tools/mcp/servers');
  await loadModel(scenario);
  const support = scenario.supportModel && withSupportAsModel(scenario);
  if (support) await loadModel(support);
}

async function loadModel(scenario: Scenario): Promise<void> {
  const inBrowser = browserModelOf(scenario);
  if (inBrowser) await environment.createBrowserModel?.(inBrowser);
  const model = realModelOf(scenario);
  if (!model) return;
  const { createRealModel } = await import('../../models/providers/real-model');
  await createRealModel(model, accessTo(model, environment));
}
