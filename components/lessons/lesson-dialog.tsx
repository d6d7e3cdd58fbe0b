import { MakeLessonDialog } from './make-lesson-dialog';
import { SolvedDialog } from './solved-dialog';
import { TwinDialog } from './twin-dialog';
import { useAttempt } from './use-attempt';

export function LessonDialog({ view }: { view: 'make' | 'solved' | 'twin' }) {
  const draft = useAttempt();
  if (view === 'make') return <MakeLessonDialog />;
  return draft && (view === 'solved' ? <SolvedDialog draft={draft} /> : <TwinDialog draft={draft} />);
}
