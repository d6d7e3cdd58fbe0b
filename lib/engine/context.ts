import type { Purpose, RunEvent } from '../core/events';
import type { Context, Message } from '../core/messages';
import { oldTurns } from './compaction';
import { summaryText } from './history';
import { reportFromLog } from './report';
import type { RunState } from './state';

const WRITE_REPORT =
  'The run has been stopped and you have no tools. In a few sentences, tell the user what you know, which attempts failed and what is still missing. Claim nothing that the record above does not show.';

const WRITE_SUMMARY =
  'The record above is about to be removed, and you have no tools. In a few short lines, write down what it shows that the task still needs. Keep ids, paths and figures exact.';

function transcribe(message: Message): string[] {
  if (message.role === 'tool') return [`${message.name} ${message.isError ? 'failed' : 'gave'}: ${message.text}`];
  const calls =
    message.role === 'assistant' ? message.calls.map(({ name, input }) => `You called ${name}(${input})`) : [];
  return message.text ? [`${message.role === 'user' ? 'User' : 'You'}: ${message.text}`, ...calls] : calls;
}

/** What the model sees at this point of the run. */
export function contextFor({ agent }: RunState, log: readonly RunEvent[], purpose: Purpose): Context {
  const { system, tools, history, board, ending, compaction } = agent;
  const { messages, summary } = history;
  // The task board changes from step to step. It goes in the system prompt, so that the history is only ever appended to.
  if (purpose === 'step') return { system: board ? `${system}\n\n${board}`.trimStart() : system, tools, messages };

  // Send a digest, and not the whole history: a run that was stopped for its size should not pay for it again.
  const request =
    purpose === 'report'
      ? [reportFromLog(log, ending?.reason), WRITE_REPORT]
      : [
          ...(summary ? [summaryText(summary)] : []),
          oldTurns(history, compaction?.keep ?? 0)
            .old.flatMap(transcribe)
            .join('\n'),
          WRITE_SUMMARY,
        ];
  const text = [`Task: ${messages[0]?.text}`, ...request].join('\n\n');
  return { system, tools: [], messages: [{ role: 'user', text }] };
}
