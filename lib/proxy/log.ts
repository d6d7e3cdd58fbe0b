import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { EventOf, RunEvent } from '../core/events';
import { clip, clipLine } from '../core/format';
import { proxiedLogHeader, runLogLine } from '../scenario/run-log';
import type { ScenarioInput } from '../scenario/schema';
import type { AgentRun } from './agent-run';

/** Two texts of this length fit a scenario, however they are escaped. The first event has them whole. */
const LONGEST_TEXT = 100_000;

function headerOf({ model, engine }: AgentRun, { system, task }: EventOf<'run-started'>): string {
  const scenario: ScenarioInput = {
    name: clipLine(task, 60) || 'A run through the proxy',
    system: clip(system, LONGEST_TEXT),
    task: clip(task.trim(), LONGEST_TEXT) || 'The request held no task.',
    model: { provider: model.includes('claude') ? 'anthropic' : 'openai', id: model },
  };
  return proxiedLogHeader(scenario, Math.round(Date.now() - engine.state.at));
}

const linesOf = (run: AgentRun, event: RunEvent) =>
  event.type === 'run-started'
    ? headerOf(run, event) + runLogLine({ ...event, earlier: undefined })
    : runLogLine(event);

/** Keeps each run in a file of its own, event by event. A run that got no reply has none: there is nothing to audit. */
export function openLogFolder(folder: string): (run: AgentRun, event: RunEvent) => void {
  const prefix = `${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}-${process.pid}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return (run, event) => {
    if (event.type === 'run-started' || run.engine.state.steps === 0) return;
    const isFirstReply = event.type === 'model-replied' && event.step === 1;
    const text = (isFirstReply ? run.engine.log : [event]).map((each) => linesOf(run, each)).join('');
    appendFileSync(join(folder, `${prefix}-run-${run.number}.jsonl`), text, { mode: 0o600 });
  };
}
