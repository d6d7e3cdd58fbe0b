import { type ReactNode, useState } from 'react';
import { Button } from './button';

/** Asks once more before `onConfirm`. */
export function Confirmed({
  label,
  onConfirm,
  children,
}: {
  label: string;
  onConfirm(): void;
  children(ask: () => void): ReactNode;
}) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) return children(() => setAsking(true));
  return (
    <span className="relative z-1 flex gap-1.5">
      <Button
        small
        look="danger"
        onClick={() => {
          setAsking(false);
          onConfirm();
        }}
      >
        {label}
      </Button>
      <Button small autoFocus onClick={() => setAsking(false)}>
        Keep
      </Button>
    </span>
  );
}
