import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const LOOKS = {
  primary: 'border-ink bg-ink text-panel enabled:hover:opacity-85',
  plain: 'bg-panel enabled:hover:bg-sunken',
  quiet: 'border-transparent text-muted enabled:hover:bg-sunken enabled:hover:text-ink',
  danger: 'border-transparent text-red enabled:hover:bg-red-soft',
};

interface ButtonProps extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS;
  icon?: LucideIcon;
  small?: boolean;
}

export function Button({ look = 'plain', icon: Icon, small, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg border font-medium whitespace-nowrap disabled:opacity-45 aria-disabled:opacity-45!',
        small ? 'h-7 min-w-7 text-xs' : 'h-8 min-w-8',
        children && (small ? 'px-2' : 'px-3'),
        LOOKS[look],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button look="quiet" aria-label={label} title={label} {...rest} />;
}

/** A button that reads as part of a sentence. */
export function TextButton({ className, ...rest }: ComponentProps<'button'>) {
  return (
    <button
      type="button"
      className={clsx('min-h-6 text-left text-blue underline-offset-2 hover:underline', className)}
      {...rest}
    />
  );
}

export function FileButton({ accept, onFile, ...rest }: ButtonProps & { accept?: string; onFile(file: File): void }) {
  return <Button onClick={() => chooseFile(onFile, accept)} {...rest} />;
}

export function chooseFile(onFile: (file: File) => void, accept = '', multiple = false): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.onchange = () => {
    for (const file of input.files ?? []) onFile(file);
  };
  input.click();
}
