import { formatList } from '../../../core/format';
import { changesToLocked, holdsLock, isLocked } from '../../../scenario/edits/locks';
import type { Attempt } from '../../storage/database';
import type { Locks } from '../draft';

const READ_ONLY: Locks = {
  covers: () => true,
  touches: () => true,
  objection: () => "This is a learner's work, so it cannot be changed here. Open a copy in the Playground.",
};

export function attemptLocks({ base, sentBack }: Attempt): Locks {
  if (sentBack) return READ_ONLY;
  return {
    covers: (path, input) => isLocked(base, path, input),
    touches: (path, input) => holdsLock(base, path, input),
    objection(input) {
      const changed = changesToLocked(base, input);
      return changed.length > 0 ? `This lesson locks ${formatList(changed)}.` : undefined;
    },
  };
}
