import clsx from 'clsx';
import { type ReactNode, useId } from 'react';
import { LockMark } from './lock';

export interface ControlProps {
  id: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
  disabled?: boolean;
}

interface FieldProps {
  label: string;
  /** Stands at the far end of the label's line. */
  aside?: ReactNode;
  /** A lesson keeps it as it is. */
  locked?: boolean;
  hint?: string;
  error?: string;
  className?: string;
  children(control: ControlProps): ReactNode;
}

/** Text in which `backticks` mark code, as the schemas' descriptions have it. */
export function Prose({ text }: { text: string }) {
  return [...text.matchAll(/`([^`]*)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
    code ? (
      <code key={index} className="text-[0.92em]">
        {code}
      </code>
    ) : (
      plain
    ),
  );
}

export function Hint({ text, id }: { text: string; id?: string }) {
  return (
    <p id={id} className="text-xs text-muted">
      <Prose text={text} />
    </p>
  );
}

export function ErrorText({ children, id }: { children: ReactNode; id?: string }) {
  return (
    <p id={id} role="alert" className="text-xs whitespace-pre-line wrap-anywhere text-red">
      {children}
    </p>
  );
}

export function Field({ label, aside, locked, hint, error, className, children }: FieldProps) {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <div className="flex items-center gap-1.5">
        <label htmlFor={id} className="font-semibold">
          {label}
        </label>
        {locked && <LockMark />}
        {aside && <span className="ml-auto text-xs text-muted tabular-nums">{aside}</span>}
      </div>
      {children({
        id,
        'aria-describedby': noteId,
        'aria-invalid': error ? true : undefined,
        ...(locked && { disabled: true }),
      })}
      {error ? <ErrorText id={noteId}>{error}</ErrorText> : hint && <Hint id={noteId} text={hint} />}
    </div>
  );
}

export function Section({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        <h2 className="font-semibold whitespace-nowrap">{title}</h2>
        {aside && <span className="text-right text-xs text-muted tabular-nums">{aside}</span>}
      </div>
      {children}
    </section>
  );
}
