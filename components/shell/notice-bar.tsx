import clsx from 'clsx';
import { X } from 'lucide-react';
import { createPortal } from 'react-dom';
import { dismissNotice, useNotice } from '@/lib/page/store/notices';
import { Button, IconButton } from '../ui/button';

const FLOATING =
  'fixed inset-x-3 bottom-14 z-10 mx-auto w-fit max-w-xl rounded-xl border border-edge bg-panel shadow-xl motion-safe:animate-arrive lg:bottom-5';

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
      className={clsx('flex items-center gap-3 py-2 pr-2 pl-4 text-ink', host ? 'border-t bg-sunken' : FLOATING)}
    >
      <p className="max-h-48 grow overflow-y-auto whitespace-pre-line wrap-anywhere">{message}</p>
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
