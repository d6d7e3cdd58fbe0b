import { formatCsv } from '../core/csv';
import { toUsd } from '../core/money';
import { type Design, locateRun, type Trial } from './experiment';

/** One run, as the exports give it. */
function toRunRecord(design: Design, trial: Trial) {
  const place = locateRun(design, trial.index);
  const [variant, given] = [design.variants[place.variant], design.cases[place.case]];
  return {
    variant: variant?.name ?? '',
    case: given?.name ?? '',
    caseNumber: place.case + 1,
    repeat: place.repeat + 1,
    tags: given?.tags ?? [],
    holdout: given?.holdout ?? false,
    simulated: variant?.simulated ?? false,
    outcome: trial.outcome,
    status: trial.status ?? null,
    steps: trial.steps,
    costUsd: toUsd(trial.cost - (trial.support ?? 0)),
    fired: trial.fired,
    expectedTool: trial.expected ?? null,
    pickedTool: trial.picked ?? null,
    reasons: trial.reasons,
    heldUsd: toUsd(trial.held ?? 0),
    supportUsd: toUsd(trial.support ?? 0),
  };
}

export function toRunRecords(design: Design, trials: readonly Trial[], showsHoldout: boolean) {
  return trials
    .toSorted((one, other) => one.index - other.index)
    .map((trial) => toRunRecord(design, trial))
    .filter(({ holdout }) => showsHoldout || !holdout);
}

/** A line for each run. */
export function experimentCsv(records: ReturnType<typeof toRunRecords>): string {
  const rows = records.map((record) => ({
    ...record,
    tags: record.tags.join(', '),
    fired: record.fired.join(', '),
    reasons: record.reasons.join(' '),
  }));
  return formatCsv(rows);
}
