import type { Purpose, RunEvent } from '../core/events';
import type { Context } from '../core/messages';
import { reportFromLog } from './report';
import type { RunState } from './state';

const WRITE_REPORT =
  'The run has been stopped and you have no tools. In a few sentences, tell the user what is known, what failed and what is missing. Claim nothing that the record above does not show.';

/** What the model sees at this point of the run. */
export function contextFor(state: RunState, log: readonly RunEvent[], purpose: Purpose): Context {
  const { system, tools, messages, task, ending } = state;
  if (purpose === 'step') return { system, tools, messages };
  // Not the whole history: a run that was stopped for its size should not pay for it once more.
  const text = [`Task: ${task}`, reportFromLog(log, ending?.reason), WRITE_REPORT].join('\n\n');
  return { system, tools: [], messages: [{ role: 'user', text }] };
}
