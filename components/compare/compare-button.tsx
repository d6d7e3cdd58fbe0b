import { Columns2 } from 'lucide-react';
import { listRuns } from '@/lib/page/storage/runs';
import { openDialog } from '@/lib/page/store/page';
import { Button } from '../ui/button';
import { useAsync } from '../ui/use-async';
import { findRunToCompare } from './run-to-compare';

export default function CompareButton({ runId }: { runId: string }) {
  const { value: runs = [] } = useAsync(listRuns, [runId]);
  const other = findRunToCompare(runId, runs);
  if (!other) return null;
  const isParent = runs.some(({ id, parent }) => id === runId && parent === other.id);
  return (
    <Button icon={Columns2} onClick={() => openDialog({ is: 'compare', runId })}>
      Compare with {isParent ? 'the original' : 'the run before'}
    </Button>
  );
}
