import { useState } from 'react';
import { formatCost, plural } from '@/lib/core/format';
import type { StoredRun } from '@/lib/page/storage/database';
import { listRuns } from '@/lib/page/storage/runs';
import { engine } from '@/lib/page/store/engine';
import type { ComparedRun } from '@/lib/page/worker/compare';
import { UNTITLED } from '../shell/scenario-menu';
import { Dialog } from '../ui/dialog';
import { ErrorText, Field } from '../ui/field';
import { Fold } from '../ui/fold';
import { Select } from '../ui/inputs';
import { useAsync } from '../ui/use-async';
import { AlignedSteps } from './aligned-steps';
import { ChangeList } from './change-list';
import { findRunToCompare } from './run-to-compare';

const FEW_CHANGES = 3;

function labelOf({ startedAt, input, status, parent }: StoredRun): string {
  const when = new Date(startedAt).toLocaleString('en', { dateStyle: 'short', timeStyle: 'medium' });
  // The name comes last, because the two runs mostly share it and the end of a label is cut off.
  return `${status}${parent ? ', a fork' : ''} · ${when} · ${input.name || UNTITLED}`;
}

function Outcome({ run: { headline, steps, costUsd, heldUsd, effects } }: { run: ComparedRun }) {
  const changed = effects.map(([tool, count]) => (count > 1 ? `${tool} ×${count}` : tool)).join(', ');
  return (
    <div className="wrap-anywhere">
      <p className="line-clamp-3 font-semibold">{headline}</p>
      <p className="line-clamp-3 text-muted tabular-nums">
        {plural(steps, 'step')} · {formatCost(costUsd, heldUsd)} ·{' '}
        {changed ? `side effects: ${changed}` : 'no side effects'}
      </p>
    </div>
  );
}

function Runs({ runId, runs }: { runId: string; runs: StoredRun[] }) {
  const [left, setLeft] = useState((findRunToCompare(runId, runs) ?? runs.find(({ id }) => id !== runId))?.id ?? runId);
  const [right, setRight] = useState(runId);
  const { value: compared, error } = useAsync(() => engine().compareRuns(left, right), [left, right]);
  const choices = runs.map((run) => [run.id, labelOf(run)] as const);
  return (
    <>
      <div className="-mb-3 grid grid-cols-2 gap-2">
        <Field label="Run A">
          {(control) => <Select choices={choices} value={left} onChange={setLeft} {...control} />}
        </Field>
        <Field label="Run B">
          {(control) => <Select choices={choices} value={right} onChange={setRight} {...control} />}
        </Field>
        {compared && <Outcome run={compared.left} />}
        {compared && <Outcome run={compared.right} />}
      </div>
      {error && <ErrorText>{error}</ErrorText>}
      {!compared && !error && <p className="text-muted">Lining up the steps…</p>}
      {compared && (
        <>
          <div className="-mb-3 border-t pt-2">
            {compared.changes.length === 0 ? (
              <p className="text-muted">The set-up is the same.</p>
            ) : (
              <Fold
                title={`${plural(compared.changes.length, 'change')} to the set-up, from A to B`}
                startsOpen={compared.changes.length <= FEW_CHANGES}
              >
                <ChangeList changes={compared.changes} />
              </Fold>
            )}
            {!compared.pairs.some(({ differs }) => differs) && <p className="text-green">Every step is the same.</p>}
          </div>
          <AlignedSteps pairs={compared.pairs} />
        </>
      )}
    </>
  );
}

export function CompareDialog({ runId }: { runId: string }) {
  const { value: runs, error } = useAsync(listRuns, []);
  return (
    <Dialog wide title="Compare two runs">
      {error && <ErrorText>{error}</ErrorText>}
      {runs && runs.length < 2 && (
        <p className="text-muted">There is no other run yet. Change something, and run it again.</p>
      )}
      {runs && runs.length > 1 && <Runs runId={runId} runs={runs} />}
    </Dialog>
  );
}
