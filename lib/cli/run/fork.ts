import { InputError } from '../../core/errors';
import type { ReplacedResult, RunEvent } from '../../core/events';
import { clip } from '../../core/format';
import { forkLog } from '../../run/fork';
import type { PreparedScenario } from '../../run/prepare';
import type { Source } from './source';

export interface ForkFlags {
  fork?: number;
  result?: string[];
  error?: string[];
}

function readResult(typed: string, isError: boolean): ReplacedResult {
  const [, step, position = 1, text] = /^(\d+)(?:\.([1-9]\d*))?=(.*)$/s.exec(typed) ?? [];
  if (text !== undefined) return { step: Number(step), position: Number(position), text, isError };
  throw new InputError(`"${clip(typed, 80)}" names no step. Write 3=TEXT, or 3.2=TEXT for the second call of step 3.`);
}

/** The events that a fork of this log starts with. */
export function forkedPrefix(
  { scenario, events = [] }: Source,
  step: number,
  flags: ForkFlags,
  prepared: PreparedScenario,
): RunEvent[] {
  const { result = [], error = [] } = flags;
  const results = [
    ...result.map((typed) => readResult(typed, false)),
    ...error.map((typed) => readResult(typed, true)),
  ];
  return forkLog({ scenario, log: events }, { step, results }, prepared);
}
