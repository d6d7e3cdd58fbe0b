import { memo, useDeferredValue } from 'react';
import { useRun } from '@/lib/store/run';
import { Timeline } from './timeline';

const SteadyTimeline = memo(Timeline);

/** It is on the page before there is a run, so that its code has come by the first step. */
export default function RunTimeline({ isShown }: { isShown: boolean }) {
  // The verdict and the cost are painted first, and a screen of new rows follows without holding up the page.
  const rows = useDeferredValue(useRun((state) => state.rows));
  const isOver = useRun(({ summary }) => !!summary?.end && summary.steps > 0);
  return isShown && <SteadyTimeline rows={rows} hint={isOver ? 'Open a step to see what the model saw.' : undefined} />;
}
