import { Plus } from 'lucide-react';
import { Button } from '../ui/button';
import { Prose } from '../ui/field';
import { type Schema, titleOf } from './schema';

interface FirstChoicesProps {
  fields: [key: string, Schema][];
  /** Show each choice's description under its name. */
  explained?: boolean;
  onAdd(key: string): void;
}

/** A button for each field that an empty form can be given. */
export function FirstChoices({ fields, explained, onAdd }: FirstChoicesProps) {
  return (
    <div className={explained ? 'grid gap-1.5 sm:grid-cols-2' : 'flex flex-wrap gap-1.5'}>
      {fields.map(([key, field]) =>
        explained ? (
          <button
            key={key}
            type="button"
            onClick={() => onAdd(key)}
            className="flex flex-col rounded-lg border px-2.5 py-1.5 text-left enabled:hover:bg-sunken disabled:opacity-45"
          >
            <span className="flex items-center gap-1.5 font-medium">
              <Plus aria-hidden className="size-3.5" /> {titleOf(field, key)}
            </span>
            <span className="pl-5 text-xs text-muted">
              <Prose text={field.description ?? ''} />
            </span>
          </button>
        ) : (
          <Button key={key} small icon={Plus} title={field.description} onClick={() => onAdd(key)}>
            {titleOf(field, key)}
          </Button>
        ),
      )}
    </div>
  );
}
