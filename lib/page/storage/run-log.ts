import { errorMessage, InputError } from '../../core/errors';
import type { RunEvent } from '../../core/events';
import { checkEvents } from '../../scenario/run-log';
import type { StoredRun } from './database';
import { describeDamage, isIntact } from './intact';
import { loadUncheckedRun } from './runs';

/** A stored run, checked like one from a link or a file. It needs the schemas, so only workers may import it. */
export async function loadRun(id: string): Promise<{ run: StoredRun; events: RunEvent[] } | undefined> {
  const found = await loadUncheckedRun(id);
  if (!found) return undefined;
  const damaged = describeDamage('A run saved');
  if (!isIntact.runs(found.run)) throw new InputError(damaged);
  if (found.hasGap) throw new InputError(`${damaged}\nPart of its log is missing.`);
  try {
    return { run: found.run, events: checkEvents(found.events) };
  } catch (error) {
    throw new InputError(`${damaged}\n${errorMessage(error)}`);
  }
}
