import { Layers, ListOrdered, ScrollText } from 'lucide-react';
import { memo, useDeferredValue } from 'react';
import { Segments } from '@/components/ui/segments';
import { useRun } from '@/lib/page/store/run';
import { Timeline } from './timeline';

const VIEWS = [
  ['timeline', 'Timeline', ListOrdered],
  ['context', 'Context', Layers],
  ['log', 'Log', ScrollText],
] as const;

export type View = (typeof VIEWS)[number][0];

export function ViewTabs({ isShown, view, onChange }: { isShown: boolean; view: View; onChange(view: View): void }) {
  return (
    isShown && (
      <Segments
        className="ml-auto @max-2xl:*:px-2 @max-md:gap-0 @max-md:*:px-1.5"
        label="View"
        value={view}
        choices={VIEWS}
        onChange={onChange}
      />
    )
  );
}

const SteadyTimeline = memo(Timeline);

/** Mounted before there is a run, so that its code has loaded by the first step. */
export default function RunTimeline({ isShown }: { isShown: boolean }) {
  // The verdict and the cost are painted first, and a screen of new rows follows without holding up the page.
  const rows = useDeferredValue(useRun((state) => state.rows));
  const isOver = useRun(({ summary }) => !!summary?.end && summary.steps > 0);
  return isShown && <SteadyTimeline rows={rows} hint={isOver ? 'Open a step to see what the model saw.' : undefined} />;
}
