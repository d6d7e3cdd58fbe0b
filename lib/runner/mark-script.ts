import type { Scenario } from '../formats/scenario-schema';
import { approveAll, type Respond } from './respond';

/** The person whom a lesson scripts, for one run. Without a script, every approval is denied. */
export function scriptedAnswers({ lesson }: Pick<Scenario, 'lesson'>): Respond {
  const { approvals = 'deny', replies = [] } = lesson?.script ?? {};
  const unsaid = [...replies];
  return (wait) => {
    if (wait.kind === 'checkpoint') return approveAll(false)(wait);
    if (wait.kind === 'approval') {
      return approveAll((typeof approvals === 'string' ? approvals : approvals[wait.tool]) === 'approve')(wait);
    }
    const text = unsaid.shift();
    return text === undefined ? undefined : { kind: 'question', call: wait.call, text };
  };
}
