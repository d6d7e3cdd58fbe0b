import { type Command, decide, type Intent } from './decide';
import { proposeTurn, type TurnTerms } from './model-turn';
import { reportFromLog } from './report';
import { type Run, record } from './run';
import type { Ending } from './state';

/** What a run needs from its caller before it can go on. */
export type Need = Exclude<Command, { do: 'emit' }>;

interface AdvanceOptions extends Pick<Intent, 'resumable' | 'call'> {
  /** Once it has aborted, the run ends as cancelled. */
  signal?: AbortSignal;
  /** Lets the next model turn start, under an output cap. Without it, the run halts with `start-turn`. */
  turn?: TurnTerms;
  /** Halts with `end` in place of ending the run, which the caller may still carry on. */
  haltsAtEnd?: boolean;
}

/**
 * The one function that moves a run on, for the page, the command and the library. It logs all that the engine and
 * the guards can decide alone, and returns what only the caller can do. It never waits, and calling it again before
 * that is done returns the same need.
 */
export function advance(run: Run, { signal, resumable, call, turn, haltsAtEnd }: AdvanceOptions = {}): Need {
  const { modelReport } = run.setup;
  const turnAt = run.state.at + (turn?.waitedMs ?? 0);
  for (;;) {
    const command = decide(run.state, { cancelled: signal?.aborted, modelReport, resumable, call });
    if (command.do === 'emit') for (const event of command.events) record(run, event);
    else if (command.do === 'end' && haltsAtEnd && command.type === 'run-ended') return command;
    else if (command.do === 'end') recordEnd(run, command.type, command.ending);
    else if (command.do === 'start-turn' && turn) proposeTurn(run, command.purpose, turnAt, turn.maxOutputTokens);
    else return command;
  }
}

export function recordEnd(
  run: Run,
  type: 'run-ended' | 'agent-ended',
  { status, answer, stoppedBy, reason }: Ending,
): void {
  const ownEvents = () => run.log.slice(type === 'run-ended' ? 0 : run.state.agent.logStart);
  record(run, {
    type,
    status,
    answer: answer ?? reportFromLog(ownEvents(), reason),
    ...(stoppedBy && { stoppedBy }),
    ...(reason && { reason }),
  });
  if (type === 'run-ended') run.ports.tools.close?.();
}
