import { InputError } from '../../core/errors';
import type { SetupChange } from '../../core/events';
import { countEach } from '../../core/group';
import { foldLog } from '../../engine/apply';
import { alignRuns, type StepPair } from '../../run/compare';
import { excerptChange } from '../../run/fork-changes';
import { scenarioAsRun } from '../../run/guards-off';
import { type RunSummary, summariseRun } from '../../run/summary';
import { setupChanges } from '../../scenario/edits/diff';
import { checkScenario } from '../../scenario/scenario';
import { loadRun } from '../storage/run-log';

export interface ComparedRun extends Pick<RunSummary, 'headline' | 'steps' | 'costUsd' | 'heldUsd'> {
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
  const log = found.events;
  const { headline, steps, costUsd, heldUsd, effects } = summariseRun({ log, state: foldLog(log) });
  const counts = countEach(effects.map(({ tool }) => tool));
  const run: ComparedRun = { headline, steps, costUsd, heldUsd, effects: [...counts] };
  return { run, log, scenario: scenarioAsRun(checkScenario(found.run.input).scenario, found.run) };
}

export async function compareRuns(leftId: string, rightId: string): Promise<Comparison> {
  const [left, right] = await Promise.all([read(leftId), read(rightId)]);
  const changes = setupChanges(left.scenario, right.scenario).map(excerptChange);
  return { left: left.run, right: right.run, changes, pairs: alignRuns(left.log, right.log) };
}
