import { BookmarkCheck, BookmarkPlus, SendHorizontal } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import { TextArea } from '@/components/ui/inputs';
import { saveAsCase } from '@/lib/page/store/cases';
import { useDraft, useUnsent } from '@/lib/page/store/draft';
import { sendReply, useRun } from '@/lib/page/store/run';

/** It stays in place while the agent works on a reply, so that it keeps the focus. */
export default function ReplyBox({ runId }: { runId: string }) {
  const status = useRun(({ summary }) => summary?.end?.status);
  const steps = useRun(({ summary }) => summary?.steps ?? 0);
  // A question has a box of its own, and somebody else's real run cannot go on.
  const isBarred = useRun((state) => state.status === 'waiting' || state.status === 'read-only');
  const isConversation = useRun(({ rows }) => rows.some(({ kind }) => kind === 'user'));
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  const [{ text = '' }, keep] = useUnsent('reply');
  const [saved, setSaved] = useState<string>();
  const canReply = status === 'answered' || status === 'gave-up';
  if (isLesson || isBarred || !(canReply || isConversation)) return null;

  async function send(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (canReply && text.trim() && (await sendReply(runId, steps, text.trim()))) keep({ text: '' });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) void send(event);
  }

  const isSaved = saved === `${runId} ${steps}`;
  function save(): void {
    setSaved(`${runId} ${steps}`);
    void saveAsCase(runId);
  }

  return (
    <form aria-label="Reply" onSubmit={send} className="run-column flex shrink-0 flex-wrap items-end gap-1.5 pb-3">
      <TextArea
        aria-label="Your reply"
        placeholder={status && !canReply ? 'The run is over' : 'Reply to the agent'}
        rows={1}
        className="min-h-8 w-40! grow"
        value={text}
        onChange={(next) => keep({ text: next })}
        onKeyDown={sendOnEnter}
      />
      <Button type="submit" icon={SendHorizontal} disabled={!canReply || !text.trim()}>
        Send
      </Button>
      {isConversation && (
        <Button icon={isSaved ? BookmarkCheck : BookmarkPlus} disabled={!status || isSaved} onClick={save}>
          {isSaved ? 'Saved' : 'Save as a case'}
        </Button>
      )}
    </form>
  );
}
