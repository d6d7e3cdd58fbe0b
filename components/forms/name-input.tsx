import { useState } from 'react';
import { TextInput } from '../ui/inputs';

interface NameInputProps {
  label: string;
  name: string;
  taken: readonly string[];
  onRename(name: string): void;
}

/** A map lists whole-number keys first, so taking one at once would move the row from under the cursor. */
const reorders = (name: string) => /^\d+$/.test(name);

/** Renames a key of a map. A name that another key has is shown but not applied, since it would overwrite that key. */
export function NameInput({ label, name, taken, onRename }: NameInputProps) {
  const [held, setHeld] = useState<string>();
  const isTaken = (candidate: string) => candidate !== name && taken.includes(candidate);
  return (
    <TextInput
      aria-label={label}
      aria-invalid={held !== undefined && isTaken(held)}
      className="w-full font-mono text-xs font-semibold enabled:bg-canvas"
      value={held ?? name}
      onBlur={() => {
        if (held !== undefined && !isTaken(held)) onRename(held);
        setHeld(undefined);
      }}
      onChange={(next) => {
        const waits = isTaken(next) || reorders(next);
        setHeld(waits ? next : undefined);
        if (!waits) onRename(next);
      }}
    />
  );
}
