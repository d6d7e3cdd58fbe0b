import type { Dialog } from '@/lib/page/store/page';
import { AssignDialog } from './class/assign-dialog';
import { ClassDialog } from './class/class-dialog';
import { ExplainDialog } from './explain-dialog';
import { MakeLessonDialog } from './make-lesson-dialog';
import { RecordedDialog } from './real-model';
import { SendDialog } from './send-dialog';
import { SolvedDialog } from './solved-dialog';
import { TwinDialog } from './twin-dialog';
import { useAttempt } from './use-attempt';

const OF_AN_ATTEMPT = {
  explain: ExplainDialog,
  solved: SolvedDialog,
  twin: TwinDialog,
  recorded: RecordedDialog,
  send: SendDialog,
};

export function LessonDialog({ view }: Extract<Dialog, { is: 'lesson' }>) {
  const draft = useAttempt();
  if (view === 'make') return <MakeLessonDialog />;
  if (view === 'assign') return <AssignDialog />;
  if (view === 'class') return <ClassDialog />;
  const Shown = OF_AN_ATTEMPT[view];
  return draft && <Shown draft={draft} />;
}
