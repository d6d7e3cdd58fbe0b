import { Plus, X } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { isJsonObject } from '@/lib/core/json';
import { freeName } from '@/lib/core/names';
import type { Path } from '@/lib/core/paths';
import { edit, useLocked, useValue } from '@/lib/page/store/draft';
import { renamedKey } from '@/lib/scenario/edits/rename-within';
import { Button, IconButton } from '../ui/button';
import { ErrorText, Field, Hint } from '../ui/field';
import { AddSelect } from '../ui/inputs';
import { Lockable, LockMark } from '../ui/lock';
import { FirstChoices } from './first-choices';
import { blankLike, FoldedRecord, ShapeButtons, shapedBy } from './free-value';
import { ChoiceList, LeafInput } from './leaf-input';
import { NameInput } from './name-input';
import { CountsByName, NameChecklist } from './name-lists';
import { blankOf, childOf, formOf, type Schema, titleOf } from './schema';
import { useNames } from './use-names';
import { useProblem } from './use-problem';

/** Forms for any part of the scenario, drawn from its schema. Each field reads and writes the draft at its path. */
export interface PartProps {
  schema: Schema;
  path: Path;
}

export function RemoveButton({ what, path }: { what: string; path: Path }) {
  if (useLocked(path, 'touches')) return null;
  return <IconButton small label={`Remove ${what}`} icon={X} onClick={() => edit(path, undefined)} />;
}

interface AddProps {
  children: ReactNode;
  /** The new item, just above the button, gets the focus. If the button kept it, typing a space would add another. */
  focusesNew?: boolean;
  onClick(): void;
}

export function AddButton({ children, focusesNew, onClick }: AddProps) {
  function add({ currentTarget }: MouseEvent): void {
    flushSync(onClick);
    if (focusesNew)
      currentTarget.previousElementSibling?.querySelector<HTMLElement>('textarea, input, select')?.focus();
  }
  return (
    <Button small icon={Plus} className="self-start" onClick={add}>
      {children}
    </Button>
  );
}

const isNested = ({ type }: Schema) => type === 'object' || type === 'array';

export function Control({ schema, path, label, focused }: PartProps & { label: string; focused?: boolean }) {
  const value = useValue(path);
  // JSON that is being typed stays a text, or its field would go from under the cursor.
  const [isTyped, setTyped] = useState(false);
  const form = shapedBy(formOf(schema, value), isTyped ? '' : value);
  const error = useProblem(path);
  if (form.names && form.type === 'array') return <NameChecklist schema={form} path={path} />;
  if (form.names && form.type === 'object') return <CountsByName schema={schema} path={path} label={label} />;
  return (
    <div className="flex min-w-0 grow flex-col gap-2">
      {form.type === 'array' && <ListForm schema={form} path={path} label={label} />}
      {form.type === 'object' && form.properties && <ObjectForm schema={form} path={path} sparse />}
      {form.type === 'object' && !form.properties && <MapForm schema={form} path={path} label={label} />}
      {!isNested(form) && (
        <LeafInput
          schema={form}
          path={path}
          aria-label={label}
          data-autofocus={focused || undefined}
          onInput={() => setTyped(true)}
        />
      )}
      {form.$ref && (
        <Lockable path={path}>
          <ShapeButtons
            label={label}
            value={value}
            onChange={(blank) => {
              setTyped(false);
              edit(path, blank);
            }}
          />
        </Lockable>
      )}
      {error && <ErrorText>{error}</ErrorText>}
    </div>
  );
}

function ListForm({ schema, path, label }: PartProps & { label: string }) {
  const value = useValue(path) ?? schema.default ?? [];
  const items: unknown[] = Array.isArray(value) ? value : [value];
  const item = formOf(schema.items ?? {});
  const names = useNames(item, [...path, 0]);
  const problem = useProblem(path, true);
  const ownProblem = useProblem(path);
  if (item.enum || names.length > 0)
    return (
      <>
        <ChoiceList
          label={label}
          choices={item.enum ?? names}
          chosen={items.map(String)}
          onChange={(next) => edit(path, next.length ? next : undefined)}
        />
        {problem && !ownProblem && <ErrorText>{problem}</ErrorText>}
      </>
    );
  return (
    <>
      {items.map((each, index) => (
        <div
          key={index}
          className={
            isNested(shapedBy(item, each)) ? 'flex items-start gap-1 rounded-lg border p-2.5' : 'flex items-start gap-1'
          }
        >
          <Control
            schema={item}
            path={Array.isArray(value) ? [...path, index] : path}
            label={`${label} ${index + 1}`}
          />
          <RemoveButton
            what={`${label} ${index + 1}`}
            path={items.length > 1 || schema.$ref ? [...path, index] : path}
          />
        </div>
      ))}
      <AddButton focusesNew onClick={() => edit(path, [...items, item.$ref ? blankLike(items.at(-1)) : blankOf(item)])}>
        Add<span className="sr-only"> to {label}</span>
      </AddButton>
    </>
  );
}

function MapForm({ schema, path, label }: PartProps & { label: string }) {
  const value = useValue(path);
  const map = isJsonObject(value) ? value : {};
  const names = Object.keys(map);
  const entry = childOf(schema, '');
  const isBoxed = (name: string) => isNested(shapedBy(entry, map[name]));
  const blank = () => (entry.$ref && !schema.$ref ? blankLike(Object.values(map).at(-1)) : blankOf(entry));
  return (
    <>
      {names.map((name, index) => (
        <div
          key={index}
          className={
            isBoxed(name)
              ? 'grid grid-cols-[minmax(0,1fr)_auto] gap-2 rounded-lg border p-2'
              : 'grid grid-cols-[1fr_2fr_auto] items-start gap-1.5'
          }
        >
          <NameInput
            label={`${label}: name ${index + 1}`}
            name={name}
            taken={names}
            onRename={(next) => edit(path, renamedKey(map, { from: name, to: next }))}
          />
          <div className={isBoxed(name) ? 'order-last col-span-2 flex' : 'flex min-w-0'}>
            <FoldedRecord value={map[name]} index={index} count={names.length}>
              <Control schema={entry} path={[...path, name]} label={name} />
            </FoldedRecord>
          </div>
          <RemoveButton what={name} path={[...path, name]} />
        </div>
      ))}
      <AddButton focusesNew onClick={() => edit([...path, freeName('name', names)], blank())}>
        Add{entry.title && ` ${entry.title.toLowerCase()}`}
        <span className="sr-only"> to {label}</span>
      </AddButton>
    </>
  );
}

export function SchemaField({ schema, path, title, removable }: PartProps & { title?: string; removable?: boolean }) {
  const form = formOf(schema, useValue(path));
  const error = useProblem(path);
  const locked = useLocked(path);
  const label = title ?? titleOf(schema, path.at(-1) ?? '');
  const remove = removable && <RemoveButton what={label} path={path} />;
  if (!isNested(form) && !form.$ref) {
    return (
      <Field label={label} aside={remove} locked={locked} hint={form.description} error={error}>
        {(control) => <LeafInput schema={form} path={path} keepsEmpty={removable} {...control} />}
      </Field>
    );
  }
  return (
    <fieldset aria-label={label} disabled={locked} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-center justify-between font-semibold">
        <span className="flex items-center gap-1.5">
          {label}
          {locked && <LockMark />}
        </span>
        {remove}
      </div>
      {form.description && <Hint text={form.description} />}
      <Control schema={schema} path={path} label={label} />
    </fieldset>
  );
}

interface ObjectFormProps extends PartProps {
  /** Keys that have a form of their own elsewhere. */
  skip?: readonly string[];
  /** Optional keys stay behind a list until they are wanted. */
  sparse?: boolean;
  /** What that list is called. */
  more?: string;
  /** While the form is empty, it says what each key means. */
  explained?: boolean;
}

export function ObjectForm({ schema, path, skip = [], sparse, explained, more = 'More options' }: ObjectFormProps) {
  const value = useValue(path);
  const { properties = {}, required = [] } = formOf(schema);
  const fields = Object.entries(properties).filter(([key]) => !skip.includes(key));
  const isShown = ([key]: [string, Schema]) =>
    !sparse || required.includes(key) || (isJsonObject(value) && key in value);
  const isBare = skip.length === 0 && !fields.some(isShown);
  const add = (key: string) => edit([...path, key], blankOf(childOf(schema, key)));
  return (
    <div className="flex min-w-0 flex-col gap-3">
      {fields.filter(isShown).map(([key, field]) => (
        <SchemaField key={key} schema={field} path={[...path, key]} removable={sparse && !required.includes(key)} />
      ))}
      <Lockable path={path}>
        {isBare ? (
          <FirstChoices fields={fields} explained={explained} onAdd={add} />
        ) : (
          <AddSelect
            label={more}
            choices={fields
              .filter((field) => !isShown(field))
              .map(([key, field]) => [key, titleOf(field, key)] as const)}
            onAdd={add}
          />
        )}
      </Lockable>
    </div>
  );
}
