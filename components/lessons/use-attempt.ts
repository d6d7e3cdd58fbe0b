import { useMemo } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';

/** The draft that is open, if it is an attempt at a lesson. */
export function useAttempt(): AttemptDraft | undefined {
  const draft = useDraft((state) => state.draft);
  return useMemo(() => draft?.attempt && { ...draft, attempt: draft.attempt }, [draft]);
}
