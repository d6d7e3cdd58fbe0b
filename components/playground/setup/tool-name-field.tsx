import { useState } from 'react';
import type { Schema } from '@/components/forms/schema';
import { useProblem } from '@/components/forms/use-problem';
import { useRename } from '@/components/forms/use-rename';
import { Field } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import type { Path } from '@/lib/core/paths';
import { currentDraft, useLocked } from '@/lib/page/store/draft';
import { renameTool } from '@/lib/scenario/edits/rename';
import { toolsOf } from './tool-entry';

interface ToolNameProps {
  root: Schema;
  /** Of the tool or the sub-agent. */
  path: Path;
  name: string;
  focused?: boolean;
}

/** An empty or duplicate name is shown but not applied, since references to the tool would be lost or mixed up. */
export function ToolNameField({ root, path, name, focused }: ToolNameProps) {
  const [held, setHeld] = useState<string>();
  const problem = useProblem([...path, 'name']);
  const rename = useRename((input, names) => renameTool(input, root, path, names));

  function type(next: string): void {
    const { input } = currentDraft();
    const isTaken = next !== name && [...toolsOf(input), ...(input.agents ?? [])].some((other) => other.name === next);
    setHeld(next === '' || isTaken ? next : undefined);
    if (next !== '' && !isTaken) rename(name, next);
  }
  const whyHeld = held === '' ? 'Fill this in.' : 'Another tool has this name.';
  return (
    <Field label="Name" locked={useLocked([...path, 'name'])} error={held === undefined ? problem : whyHeld}>
      {(control) => (
        <TextInput
          className="font-mono text-xs"
          value={held ?? name}
          data-autofocus={focused || undefined}
          onChange={type}
          onBlur={() => setHeld(undefined)}
          {...control}
        />
      )}
    </Field>
  );
}
