import { X } from 'lucide-react';
import { createPortal } from 'react-dom';
import { dismissNotice, useNotice } from '@/lib/store/notices';
import { Button, IconButton } from '../ui/button';

export function NoticeBar() {
  const notice = useNotice((state) => state.notice);
  const host = useNotice((state) => state.host);
  if (!notice) return null;
  const { message, action } = notice;
  function act(): void {
    dismissNotice();
    action?.run();
  }
  return createPortal(
    <div
      role="alert"
      className="fixed inset-x-3 bottom-14 z-10 mx-auto flex w-fit max-w-xl items-center gap-3 rounded-xl border border-edge bg-panel py-2 pr-2 pl-4 text-ink shadow-xl motion-safe:animate-arrive lg:bottom-5"
    >
      <p className="max-h-48 overflow-y-auto whitespace-pre-line wrap-anywhere">{message}</p>
      {action && (
        <Button small onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton small label="Dismiss" icon={X} onClick={dismissNotice} />
    </div>,
    host ?? document.body,
  );
}
