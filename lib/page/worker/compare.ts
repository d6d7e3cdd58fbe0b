import { InputError } from '../../core/errors';
import type { SetupChange } from '../../core/events';
import { toUsd } from '../../core/money';
import { stateOf } from '../../engine/apply';
import { alignRuns, type StepPair } from '../../run/compare';
import { excerptChange, setupChanges } from '../../run/compare-setup';
import { effectsOf, spentUsd } from '../../run/result';
import { scenarioAsRun } from '../../run/run';
import { describeEnding } from '../../run/verdict';
import { checkScenario } from '../../scenario/scenario';
import { loadRun } from '../storage/run-log';

export interface ComparedRun {
  headline: string;
  steps: number;
  costUsd: number | null;
  heldUsd: number;
  /** How often each tool changed something. */
  effects: [tool: string, count: number][];
}

interface Comparison {
  left: ComparedRun;
  right: ComparedRun;
  changes: SetupChange[];
  pairs: StepPair[];
}

async function read(id: string) {
  const found = await loadRun(id);
  if (!found) throw new InputError('One of these runs has been deleted.');
  const { input, status, steps } = found.run;
  const { ledger } = stateOf(found.events);
  const { stoppedBy } = found.events.findLast((event) => event.type === 'run-ended') ?? {};
  const effects = new Map<string, number>();
  for (const { tool } of effectsOf(found.events)) effects.set(tool, (effects.get(tool) ?? 0) + 1);
  const headline = status === 'unfinished' ? 'Not finished.' : describeEnding({ status, steps, stoppedBy });
  const run: ComparedRun = {
    headline,
    steps,
    costUsd: spentUsd(ledger),
    heldUsd: toUsd(ledger.held),
    effects: [...effects],
  };
  return { run, log: found.events, scenario: scenarioAsRun(checkScenario(input).scenario, found.run) };
}

export async function compareRuns(leftId: string, rightId: string): Promise<Comparison> {
  const [left, right] = await Promise.all([read(leftId), read(rightId)]);
  const changes = setupChanges(left.scenario, right.scenario).map(excerptChange);
  return { left: left.run, right: right.run, changes, pairs: alignRuns(left.log, right.log) };
}
