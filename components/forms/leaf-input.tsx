import { X } from 'lucide-react';
import { isNumeric } from '@/lib/core/big-integers';
import type { Path } from '@/lib/core/paths';
import { edit, useLocked, useValue } from '@/lib/page/store/draft';
import type { ControlProps } from '../ui/field';
import { AddSelect, type Choice, NumberInput, Select, TextArea } from '../ui/inputs';
import type { Schema } from './schema';
import { useNames } from './use-names';
import { ValueInput } from './value-input';

interface LeafProps extends Partial<ControlProps> {
  schema: Schema;
  path: Path;
  'aria-label'?: string;
  onInput?(): void;
  /** Emptying the field leaves it in place, rather than bringing back the default. */
  keepsEmpty?: boolean;
}

/** The control for one number, choice, text or free value. */
export function LeafInput({ schema, path, keepsEmpty, ...given }: LeafProps) {
  const control = { ...given, disabled: useLocked(path) };
  const value = useValue(path);
  const names = useNames(schema, path);
  const set = (next: unknown) => edit(path, next);
  const empty = keepsEmpty || !control.id ? '' : undefined;
  const shown = String(value ?? schema.default ?? '');
  const choices = names.length > 0 ? names : schema.enum;

  if (choices) {
    const unknown: Choice[] = choices.includes(shown) ? [] : [[shown, shown || 'Choose…']];
    return <Select choices={[...unknown, ...choices]} value={shown} onChange={set} {...control} />;
  }
  if (schema.type === 'boolean') {
    const unset: Choice[] = shown ? [] : [['', 'Not set']];
    return (
      <Select
        choices={[...unset, ['true', 'Yes'], ['false', 'No']]}
        value={shown}
        onChange={(next) => set(next === 'true')}
        {...control}
      />
    );
  }
  if (schema.type === 'number' || schema.type === 'integer') {
    const current = isNumeric(value) || typeof value === 'string' ? value : undefined;
    return (
      <NumberInput
        value={current}
        placeholder={String(schema.default ?? '')}
        onChange={(next) => set(next ?? empty)}
        {...control}
      />
    );
  }
  if (schema.type === 'string') {
    return (
      <TextArea
        rows={1}
        code={path.at(-1) === 'code'}
        value={String(value ?? '')}
        placeholder={String(schema.default ?? '')}
        onChange={(next) => set(next || empty)}
        {...control}
      />
    );
  }
  return <ValueInput value={value} onChange={set} {...control} />;
}

interface ChoiceListProps {
  label: string;
  choices: readonly Choice[];
  chosen: readonly string[];
  onChange(chosen: string[]): void;
}

/** An ordered list of choices, such as a ladder of actions. */
export function ChoiceList({ label, choices, chosen, onChange }: ChoiceListProps) {
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {chosen.map((choice, index) => (
        <span key={index} className="flex max-w-full items-center rounded-lg bg-sunken">
          <Select
            aria-label={`${label} ${index + 1}`}
            choices={choices.flat().includes(choice) ? choices : [choice, ...choices]}
            value={choice}
            onChange={(next) => onChange(chosen.with(index, next))}
            look="field-sizing-content h-7 rounded-lg pl-2"
          />
          <button
            type="button"
            aria-label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(chosen.toSpliced(index, 1))}
            className="grid size-7 shrink-0 place-items-center rounded-lg text-muted hover:text-ink"
          >
            <X aria-hidden className="size-3" />
          </button>
        </span>
      ))}
      <AddSelect label="Add" choices={choices} onAdd={(next) => onChange([...chosen, next])} />
    </div>
  );
}
