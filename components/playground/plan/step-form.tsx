import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { ValueInput } from '@/components/forms/value-input';
import { Button } from '@/components/ui/button';
import { Field, Hint } from '@/components/ui/field';
import { Checkbox, Select, TextArea } from '@/components/ui/inputs';
import { valueAt, withValueAt } from '@/lib/core/paths';
import type { DraftStep } from '@/lib/models/mock/schema';

export interface ToolChoice {
  name: string;
  parameters?: unknown;
}

interface StepFormProps {
  step: DraftStep;
  number: number;
  count: number;
  tools: ToolChoice[];
  onChange(step: DraftStep): void;
  /** To this index. */
  onMove(to: number): void;
  onRemove(): void;
}

const argumentNames = (tool: ToolChoice | undefined) => Object.keys(valueAt(tool, ['parameters', 'properties']) ?? {});

export function StepForm({ step, number, count, tools, onChange, onMove, onRemove }: StepFormProps) {
  const tool = tools.find(({ name }) => name === step.tool);
  const given = step.arguments ?? {};
  const names = [...new Set([...argumentNames(tool), ...Object.keys(given)])];
  const required = [valueAt(tool, ['parameters', 'required'])].flat();
  const set = (path: string[], value: unknown) => onChange(withValueAt(step, path, value === '' ? undefined : value));

  function chooseTool(name: string): void {
    const taken = argumentNames(tools.find((each) => each.name === name));
    const kept = Object.entries(given).filter(([key]) => taken.includes(key));
    onChange({ ...step, tool: name, arguments: Object.fromEntries(kept) });
  }

  return (
    <div className="flex flex-col gap-2 pb-2 pl-4.5">
      <Field label="Tool to call">
        {(control) => (
          <Select choices={tools.map(({ name }) => name)} value={tool?.name ?? ''} onChange={chooseTool} {...control}>
            {!tool && (
              <option value="" disabled>
                Choose a tool
              </option>
            )}
          </Select>
        )}
      </Field>
      {names.map((name) => {
        const value = given[name];
        const isText =
          valueAt(tool, ['parameters', 'properties', name, 'type']) === 'string' && typeof (value ?? '') === 'string';
        const onValue = (next: unknown) => set(['arguments', name], next);
        return (
          <Field key={name} label={name} aside={!required.includes(name) && 'optional'}>
            {(control) =>
              isText ? (
                <TextArea code rows={1} value={String(value ?? '')} onChange={onValue} {...control} />
              ) : (
                <ValueInput value={value} onChange={onValue} {...control} />
              )
            }
          </Field>
        );
      })}
      {number > 1 && names.length > 0 && <Hint text="`{{1.id}}` stands for `id` in the result of step 1." />}
      {number > 1 && (
        <Checkbox checked={!!step.together} onChange={(on) => set(['together'], on || undefined)}>
          In the same turn as the step before
        </Checkbox>
      )}
      <Checkbox checked={!!step.optional} onChange={(on) => set(['optional'], on || undefined)}>
        Go on if it fails
      </Checkbox>
      <div className="flex flex-wrap gap-1.5">
        <Button small icon={ArrowUp} disabled={number === 1} onClick={() => onMove(number - 2)}>
          Earlier
        </Button>
        <Button small icon={ArrowDown} disabled={number === count} onClick={() => onMove(number)}>
          Later
        </Button>
        <Button small look="danger" icon={X} onClick={onRemove}>
          Remove
        </Button>
      </div>
    </div>
  );
}
