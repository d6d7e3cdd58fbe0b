import { PROVIDERS } from '../core/providers';
import type { Environment } from '../run/prepare';
import type { Programs } from '../tools/mcp/program';
import { sandboxThreads } from './start-sandbox';
import { vocabularyReader } from './vocabularies';

function ownVariableOf(origin: string): string | undefined {
  return Object.values(PROVIDERS).find(({ host }) => host && new URL(host.address).origin === origin)?.host
    ?.keyVariable;
}

/** The key that the environment gives to this very origin. */
export function keyFor(origin: string, settings: Record<string, string | undefined> = process.env): string | undefined {
  const variable = ownVariableOf(origin);
  if (variable) return settings[variable];
  return URL.parse(settings.REINS_BASE_URL ?? '')?.origin === origin ? settings.REINS_API_KEY : undefined;
}

export function whereKeyComesFrom(origin: string): string {
  const source = ownVariableOf(origin) ?? `REINS_API_KEY, when REINS_BASE_URL is at ${origin}`;
  return `${keyFor(origin) ? 'The key came from' : 'No key was sent. It is read from'} ${source}.`;
}

const startSandbox = sandboxThreads();

/** `folder` is where a scenario's `file:` names start from, if it may name any. */
export function environmentIn(folder: string | undefined, openPrograms?: () => Programs): Environment {
  return {
    readVocabulary: vocabularyReader(folder),
    keyFor,
    fetch,
    startSandbox,
    openPrograms,
  };
}
