import { useRun } from '@/lib/store/run';
import { Timeline } from './timeline';

/** It is on the page before there is a run, so that its code has come by the first step. */
export default function RunTimeline({ isShown }: { isShown: boolean }) {
  const rows = useRun((state) => state.rows);
  return isShown && <Timeline rows={rows} />;
}
