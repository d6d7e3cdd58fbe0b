import { sentence } from '@/lib/core/format';
import { engine } from '@/lib/page/store/engine';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/field';
import { useAsync } from '../ui/use-async';
import { RunToRead } from './row-list';

export function TwinDialog({ draft: { input, attempt } }: { draft: AttemptDraft }) {
  const { value: twin, error } = useAsync(() => engine().twinRun(attempt.base, input), [input]);
  const about = attempt.base.lesson?.twin?.about;
  return (
    <Dialog
      wide
      title="The second task"
      lead={`${sentence(about ?? 'A second run')}. Your changes are tried on this too, and must not break it.`}
    >
      {error && <ErrorText>{error}</ErrorText>}
      {twin && <RunToRead label="The second task's run" task={twin.task} rows={twin.rows} />}
    </Dialog>
  );
}
