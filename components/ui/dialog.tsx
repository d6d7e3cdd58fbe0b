import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useNotice } from '@/lib/page/store/notices';
import { closeDialog } from '@/lib/page/store/page';
import { Button, IconButton } from './button';
import { useSettled } from './use-settled';

interface DialogProps {
  title: string;
  lead?: ReactNode;
  wide?: boolean;
  /** Left out: a Done button. */
  footer?: ReactNode;
  children: ReactNode;
}

export function DoneButton() {
  return (
    <Button look="primary" onClick={closeDialog}>
      Done
    </Button>
  );
}

/** Changes made in a dialog apply at once, so closing it in any way loses nothing. */
export function Dialog({ title, lead, wide, footer = <DoneButton />, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const noticeSlot = useRef<HTMLDivElement>(null);
  const titleId = useId();
  // The second half of the double-click that opened it falls on the backdrop.
  const closedBy = useSettled() ? 'any' : 'closerequest';
  useEffect(() => {
    const opener = document.activeElement;
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    useNotice.setState({ host: noticeSlot.current ?? undefined });
    return () => {
      useNotice.setState({ host: undefined });
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      closedby={closedBy}
      onClose={closeDialog}
      className={clsx(
        'mx-auto mt-4 max-h-[calc(100dvh-2rem)] w-[calc(100vw-1rem)] flex-col rounded-xl border bg-panel text-ink shadow-2xl',
        'backdrop:bg-[#0006] open:flex sm:mt-[6dvh] sm:max-h-[88dvh]',
        wide ? 'max-w-3xl' : 'max-w-xl',
      )}
    >
      <header className="flex items-start justify-between gap-3 border-b px-4 py-3 sm:px-5">
        <div className="min-w-0">
          <h2 id={titleId} className="text-base/8 font-semibold wrap-anywhere">
            {title}
          </h2>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        <IconButton label="Close" icon={X} onClick={closeDialog} />
      </header>
      <div className="relative flex min-h-0 flex-col gap-5 overflow-y-auto p-4 *:shrink-0 sm:p-5">{children}</div>
      <div ref={noticeSlot} />
      <footer className="flex flex-wrap justify-end gap-2 border-t px-4 py-3 sm:px-5">{footer}</footer>
    </dialog>
  );
}
