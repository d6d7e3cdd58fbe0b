import type { ComponentProps } from 'react';
import { parseJson, stringifyJson } from '@/lib/core/json';
import { TextArea, useTypedText } from '../ui/inputs';

/** Prose is shown bare. A text that would be read as JSON, such as "42", keeps its quotes. */
function format(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'string' && parseJson(value) === undefined) return value;
  const oneLine = stringifyJson(value);
  return oneLine.length < 70 ? oneLine : stringifyJson(value, null, 2);
}

function parse(text: string): unknown {
  const value = parseJson(text);
  return value === undefined ? text : value;
}

type ValueInputProps = Omit<ComponentProps<typeof TextArea>, 'value' | 'onChange'> & {
  value: unknown;
  onChange(value: unknown): void;
};

/** Takes prose or JSON. Whatever is typed is a value, so nothing is lost when JSON is left half written. */
export function ValueInput({ value, onChange, ...rest }: ValueInputProps) {
  const [text, setTyped] = useTypedText(value, format, parse);
  return (
    <TextArea
      code
      rows={1}
      value={text}
      onChange={(next) => {
        setTyped(next);
        onChange(parse(next));
      }}
      {...rest}
    />
  );
}
