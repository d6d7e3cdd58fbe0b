import { GitFork } from 'lucide-react';
import type { ForkRow } from '@/lib/run/timeline-rows';
import { RowLayout, StepMark } from '../playground/run/row-layout';
import { ChangeList } from './change-list';

export default function ForkNote({ row: { step, changes } }: { row: ForkRow }) {
  const mark = (
    <StepMark>
      <GitFork aria-hidden className="size-3" />
    </StepMark>
  );
  return (
    <RowLayout mark={mark}>
      <div className="flex flex-col gap-1 rounded-lg border border-dashed border-violet bg-panel px-3 py-2">
        <p>
          <strong className="font-semibold text-violet">Forked before step {step}.</strong>{' '}
          {changes.length > 0 ? 'From here on:' : 'Nothing was changed.'}
        </p>
        <ChangeList changes={changes} />
      </div>
    </RowLayout>
  );
}
