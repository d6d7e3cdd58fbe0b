import { ArrowLeft } from 'lucide-react';
import { LESSONS_SCREEN, showLesson, showScreen, usePage } from '@/lib/page/store/page';
import { TextButton } from '../ui/button';

/** To the assignment if there is one, or else to all lessons. An embedded lesson has nowhere to go back to. */
export function BackLink({ assignment }: { assignment?: { id: string } }) {
  const embedded = usePage((state) => state.embedded);
  if (embedded && !assignment) return null;
  return (
    <TextButton
      className="flex items-center gap-1 text-xs"
      onClick={() => (assignment ? showLesson(assignment.id) : showScreen(LESSONS_SCREEN))}
    >
      <ArrowLeft aria-hidden className="size-3" /> {assignment ? 'The assignment' : 'All lessons'}
    </TextButton>
  );
}
