import { sentence } from '@/lib/core/format';
import { engine } from '@/lib/page/store/engine';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/field';
import { useAsync } from '../ui/use-async';
import { RowList } from './row-list';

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
      {twin && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section tabIndex={0} aria-label="The second task's run" className="flex flex-col gap-3">
          <p className="font-semibold wrap-anywhere">“{twin.task}”</p>
          <RowList rows={twin.rows} />
        </section>
      )}
    </Dialog>
  );
}
