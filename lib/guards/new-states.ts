import type { EventOf } from '../core/events';
import { exactSignature } from './call-signature';
import type { RunView } from './guard';

/** Tells whether each finished call took the world somewhere new: a write that worked, and was not made before. */
export function watchForNewStates(run: RunView): (event: EventOf<'call-finished'>) => boolean {
  const made = new Set<string>();
  return (event) => {
    const sideEffect = run.tools.get(event.tool)?.sideEffect;
    if (event.outcome !== 'ok' || !sideEffect || sideEffect === 'read-only') return false;
    return made.size < made.add(exactSignature(event)).size;
  };
}
