import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { exactNumber } from '@/lib/core/big-integers';

const BOX =
  'min-w-0 rounded-lg border border-edge/55 bg-panel px-2.5 aria-invalid:border-red disabled:border-line disabled:bg-canvas disabled:text-muted';

type Controlled<Tag extends 'input' | 'textarea' | 'select', Value> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
> & {
  value: Value;
  onChange(value: Value): void;
};

/** Enter picks a candidate while Chinese or Japanese is being composed. Safari shows that by the key code alone. */
function ignoreComposingEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.nativeEvent.isComposing || event.keyCode === 229)) event.preventDefault();
}

export function TextInput({ className, onChange, ...rest }: Controlled<'input', string>) {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      className={clsx(BOX, 'h-8', className)}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={ignoreComposingEnter}
      {...rest}
    />
  );
}

/** Past this, growing with the text would lay all of it out twice on each keystroke. */
const LONGEST_GROWING = 2000;

export function TextArea({ className, onChange, code, ...rest }: Controlled<'textarea', string> & { code?: boolean }) {
  const grows = rest.value.length < LONGEST_GROWING;
  return (
    <textarea
      spellCheck={!code && grows}
      // Where `field-sizing` is unknown to the browser, the rows are guessed from the length.
      rows={grows ? Math.max(2, Math.ceil(rest.value.length / 36)) : 10}
      className={clsx(
        BOX,
        'block max-h-64 w-full py-1.5',
        grows && 'field-sizing-content supports-[field-sizing:content]:resize-none',
        code && 'font-mono text-xs/5',
        className,
      )}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

/** Shows a value as text, and leaves the text as it was typed for as long as it stands for that value. */
export function useTypedText<Value>(value: Value, format: (value: Value) => string, parse: (text: string) => Value) {
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && format(parse(typed)) === format(value) ? typed : format(value);
  return [text, setTyped] as const;
}

export type NumberValue = number | bigint | string | undefined;

const formatNumber = (value: NumberValue) => String(value ?? '');

/** Half a dollar is 0.50, and no digit is ever rounded away. */
const formatMoney = (value: NumberValue) =>
  typeof value === 'number' ? String(value).replace(/\.\d$/, '$&0') : formatNumber(value);

/** What is not a number is passed on as text, so that the scenario's check can say so. */
function parseNumber(text: string): NumberValue {
  const plain = text.trim().replace(/^\$/, '');
  if (plain === '') return undefined;
  return /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(plain) ? exactNumber(plain) : text;
}

type NumberProps = Controlled<'input', NumberValue> & { isMoney?: boolean };

export function NumberInput({ value, onChange, className, isMoney, ...rest }: NumberProps) {
  const [text, setTyped] = useTypedText(value, isMoney ? formatMoney : formatNumber, parseNumber);
  return (
    <TextInput
      inputMode="decimal"
      size={Math.max(2, text.length)}
      className={clsx('tabular-nums', className)}
      value={text}
      onChange={(next) => {
        setTyped(next);
        onChange(parseNumber(next));
      }}
      onBlur={() => setTyped(undefined)}
      {...rest}
    />
  );
}

export type Choice = string | readonly [value: string, label: string];

type SelectProps = Controlled<'select', string> & { choices: readonly Choice[]; look?: string };

/** `children` are further options, such as groups of them. */
export function Select({ choices, children, className, look = clsx(BOX, 'h-8'), onChange, ...rest }: SelectProps) {
  return (
    <span className={clsx('relative inline-flex min-w-0 items-center', className)}>
      <select
        className={clsx(look, 'w-full appearance-none truncate pr-6')}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      >
        {choices.map((choice) => {
          const [value, label] = typeof choice === 'string' ? [choice, choice] : choice;
          return (
            <option key={value} value={value}>
              {label}
            </option>
          );
        })}
        {children}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute right-1.5 size-3.5 opacity-70" />
    </span>
  );
}

/** A list that adds its choice to something, and then is ready for the next. */
export function AddSelect({
  label,
  choices,
  onAdd,
}: {
  label: string;
  choices: readonly Choice[];
  onAdd(value: string): void;
}) {
  if (choices.length === 0) return null;
  return (
    <Select
      aria-label={label}
      value=""
      choices={[['', `+ ${label}`], ...choices]}
      onChange={onAdd}
      className="self-start text-blue has-disabled:hidden"
      look="field-sizing-content h-7 rounded-lg pl-2 text-xs font-medium hover:bg-sunken"
    />
  );
}

export function Switch({
  on,
  onChange,
  ...rest
}: {
  on: boolean;
  onChange(on: boolean): void;
  'aria-label': string;
  disabled?: boolean;
}) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={on}
      onClick={() => onChange(!on)}
      className="group shrink-0 py-1 disabled:opacity-45"
      {...rest}
    >
      <span className="flex h-4 w-7 items-center rounded-full bg-edge px-0.5 group-aria-checked:bg-ink">
        <span className="size-3 rounded-full bg-panel group-aria-checked:translate-x-3 motion-safe:transition-transform" />
      </span>
    </button>
  );
}

type CheckboxProps = { checked: boolean; onChange(checked: boolean): void; children: ReactNode; disabled?: boolean };

export function Checkbox({ onChange, children, ...rest }: CheckboxProps) {
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-ink"
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      <span>{children}</span>
    </label>
  );
}
