import type { Environment } from '../run/prepare';
import { keyFor } from './keys';
import { sandboxThreads } from './start-sandbox';
import { vocabularyReader } from './vocabularies';

const startSandbox = sandboxThreads();

/** `folder` is where a scenario's `file:` names start from, if it may name any. */
export function environmentIn(folder: string | undefined): Environment {
  return { readVocabulary: vocabularyReader(folder), keyFor, fetch, startSandbox };
}
