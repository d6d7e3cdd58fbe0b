import { useState } from 'react';
import { TextButton } from '@/components/ui/button';
import { useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';

/** Says so when an edit of the prompt makes no difference to the mock. It is mounted anew for each scenario. */
export function PromptNote() {
  const system = useDraft(({ inspected }) => inspected?.system ?? '');
  const heedsPrompt = useDraft(({ inspection }) => inspection?.heedsPrompt);
  const locked = useLocked(['model']);
  const [seen, setSeen] = useState({ system, heedsPrompt, isIgnored: false });
  if (heedsPrompt !== undefined && (system !== seen.system || heedsPrompt !== seen.heedsPrompt)) {
    // The rest of a sentence that the mock has just acted on is no new edit.
    const wasHeeded = heedsPrompt !== seen.heedsPrompt || (heedsPrompt && !seen.isIgnored);
    setSeen({ system, heedsPrompt, isIgnored: system !== seen.system && !wasHeeded });
  }
  if (!seen.isIgnored || heedsPrompt === undefined) return null;
  return (
    <p role="status" className="mt-1 text-xs text-muted">
      The mock cannot act on this edit, though a real model might. It follows its plan, and reacts to tools, results and
      guards.{' '}
      {!locked && (
        <TextButton onClick={() => openDialog({ is: 'model', wantsReal: true })}>Use a real model</TextButton>
      )}
    </p>
  );
}
