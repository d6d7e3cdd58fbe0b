import { X } from 'lucide-react';
import { useState } from 'react';
import { NameInput } from '@/components/forms/name-input';
import { AddButton } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { useRename } from '@/components/forms/use-rename';
import { LintNotes } from '@/components/lint/lint-notes';
import { IconButton, TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { Checkbox, Select, TextArea, TextInput } from '@/components/ui/inputs';
import { Lockable, LockMark } from '@/components/ui/lock';
import { errorMessage } from '@/lib/core/errors';
import { formatList } from '@/lib/core/format';
import { isJsonObject, type Json, type JsonObject, readJson, stringifyJson } from '@/lib/core/json';
import { freeName } from '@/lib/core/names';
import { formatPath, type Path, valueAt, withValueAt } from '@/lib/core/paths';
import { currentDraft, edit, keepTyped, useDraft, useLocked, useValue } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import { type Rename, renameInSchema } from '@/lib/scenario/edits/rename-within';
import { withType } from '@/lib/scenario/edits/retype';
import type { ScenarioInput } from '@/lib/scenario/schema';

const TYPES = [
  ['string', 'text'],
  'number',
  ['integer', 'whole number'],
  ['boolean', 'yes or no'],
  ['array', 'list'],
  'object',
] as const;

function readSchema(text: string): { schema?: JsonObject; error?: string } {
  try {
    const value: unknown = readJson(text);
    return isJsonObject(value) ? { schema: value } : { error: 'A schema is a JSON object.' };
  } catch (error) {
    return { error: `This is not JSON yet. ${errorMessage(error)}` };
  }
}

function SchemaText({ path, schema, unfinished }: { path: Path; schema: JsonObject; unfinished: string | undefined }) {
  const [text, setText] = useState(unfinished ?? stringifyJson(schema, null, 2));
  function type(next: string): void {
    const read = readSchema(next).schema;
    setText(next);
    keepTyped(path, read ? undefined : next);
    if (read) edit(path, read);
  }
  const { error } = readSchema(text);
  return (
    <>
      <TextArea code aria-label="JSON Schema of the arguments" aria-invalid={!!error} value={text} onChange={type} />
      {error && <ErrorText>{error}</ErrorText>}
    </>
  );
}

function retype(path: Path, before: Json | undefined, type: string): void {
  const after = withType(before, type);
  edit(path, after);
  const lost = Object.keys(isJsonObject(before) ? before : {}).filter((keyword) => !(keyword in after));
  if (lost.length === 0) return;
  const undo = { label: 'Undo', run: () => valueAt(currentDraft().input, path) === after && edit(path, before) };
  announce(`${path.at(-1)} has lost its ${formatList(lost)}, which belonged to the old type.`, undo);
}

interface ArgumentsProps {
  path: Path;
  title?: string;
  noun?: string;
  /** Left out: a name is used only in the schema itself. */
  rename?(input: ScenarioInput, names: Rename): ScenarioInput;
}

function ArgumentRows({ path, schema, noun, rename: renameAll }: ArgumentsProps & { schema: JsonObject }) {
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required : [];
  const names = Object.keys(properties);
  const change = (next: JsonObject) => edit(path, { type: 'object', ...schema, ...next });
  const rename = useRename(
    renameAll ?? ((input, names) => withValueAt(input, path, renameInSchema(Object(valueAt(input, path)), names))),
  );
  const without = (name: string) => required.filter((each) => each !== name);

  function add(): void {
    const name = freeName('id', names);
    change({ properties: { ...properties, [name]: { type: 'string' } }, required: [...required, name] });
  }
  function remove(name: string): void {
    const { [name]: _removed, ...rest } = properties;
    change({ properties: rest, required: without(name) });
  }

  return (
    <>
      {names.map((name, index) => {
        const at = [...path, 'properties', name];
        const type = TYPES.map((choice) => [choice].flat()[0]).find(
          (each) => each === valueAt(properties, [name, 'type']),
        );
        return (
          <div key={index} className="grid grid-cols-2 items-center gap-1.5 sm:grid-cols-[9rem_8rem_1fr_auto]">
            <NameInput
              label={`Name of ${noun} ${index + 1}`}
              name={name}
              taken={names}
              onRename={(next) => rename(name, next)}
            />
            <Select
              aria-label={`Type of ${name}`}
              choices={type ? TYPES : [['', 'other'], ...TYPES]}
              value={type ?? ''}
              onChange={(next) => retype(at, properties[name], next)}
            />
            <TextInput
              aria-label={`Description of ${name}`}
              placeholder="What it is"
              value={String(valueAt(properties, [name, 'description']) ?? '')}
              onChange={(text) => edit([...at, 'description'], text || undefined)}
            />
            <div className="flex items-center justify-between gap-1 pl-1">
              <Checkbox
                checked={required.includes(name)}
                onChange={(on) => change({ required: on ? [...required, name] : without(name) })}
              >
                Required
              </Checkbox>
              <IconButton small label={`Remove ${noun} ${name}`} icon={X} onClick={() => remove(name)} />
            </div>
          </div>
        );
      })}
      <AddButton onClick={add}>
        Add {noun === 'argument' ? 'an' : 'a'} {noun}
      </AddButton>
    </>
  );
}

export function ArgumentsForm({ path, title = 'Arguments', noun = 'argument', rename }: ArgumentsProps) {
  const value = useValue(path);
  const schema = isJsonObject(value) ? value : { type: 'object', properties: {} };
  const unfinished = useDraft(({ draft }) => draft?.typed[formatPath(path)]);
  const [asText, setAsText] = useState(unfinished !== undefined);
  const problem = useProblem(path, true);
  const locked = useLocked(path);

  function toggle(): void {
    if (unfinished !== undefined) keepTyped(path, undefined);
    setAsText(!asText);
  }
  const back = unfinished === undefined ? 'Back to the form' : 'Discard this text';
  return (
    <Section
      title={title}
      aside={locked ? <LockMark /> : <TextButton onClick={toggle}>{asText ? back : 'Edit as JSON Schema'}</TextButton>}
    >
      {asText ? (
        <SchemaText path={path} schema={schema} unfinished={unfinished} />
      ) : (
        <Lockable path={path}>
          <ArgumentRows path={path} schema={schema} noun={noun} rename={rename} />
        </Lockable>
      )}
      {problem && <ErrorText>{problem}</ErrorText>}
      <LintNotes path={path} />
    </Section>
  );
}
