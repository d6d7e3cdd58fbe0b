import { isJsonObject } from '@/lib/core/json';
import type { Path } from '@/lib/core/paths';
import { edit, useValue } from '@/lib/page/store/draft';
import { TextButton } from '../ui/button';
import { ErrorText } from '../ui/field';
import { AddSelect, Checkbox, NumberInput } from '../ui/inputs';
import type { Schema } from './schema';
import { useNames } from './use-names';
import { useProblem } from './use-problem';

/** A set of names. Where the schema has no default, leaving it out means all that the main agent has. */
export function NameChecklist({ schema, path }: { schema: Schema; path: Path }) {
  const offered = useNames(schema, path);
  const value = useValue(path);
  const mainTools = useValue(['mainTools']);
  const problem = useProblem(path, true);
  const chosen = [value ?? schema.default ?? mainTools ?? offered].flat().map(String);
  // A name that no longer exists stays listed, so that it can be taken off.
  const names = [...new Set([...offered, ...chosen])];
  const toggle = (name: string, on: boolean) =>
    edit(path, on ? [...chosen, name] : chosen.filter((each) => each !== name));
  return (
    <>
      <div className="flex flex-wrap gap-x-5 gap-y-1">
        {names.map((name) => (
          <Checkbox key={name} checked={chosen.includes(name)} onChange={(on) => toggle(name, on)}>
            <code className="text-xs wrap-anywhere">{name}</code>
          </Checkbox>
        ))}
        {names.length === 0 && <p className="text-muted">This scenario has no {schema.names} yet.</p>}
      </div>
      {value !== undefined && !schema.default && (
        <TextButton className="self-start text-xs" onClick={() => edit(path, undefined)}>
          Back to the default
        </TextButton>
      )}
      {problem && <ErrorText>{problem}</ErrorText>}
    </>
  );
}

/** One number for every name, where the schema allows that, or a number each for some of them. */
export function CountsByName({ schema, path, label }: { schema: Schema; path: Path; label: string }) {
  const offered = useNames(schema, path);
  const value = useValue(path);
  const problem = useProblem(path, true);
  const counts = isJsonObject(value) ? value : {};
  const names = Object.keys(counts);
  const shared = typeof value === 'number' || typeof value === 'string' ? value : undefined;
  return (
    <>
      {names.length === 0 && schema.anyOf && (
        <div className="flex items-center justify-between gap-2">
          Every {schema.names}
          <NumberInput
            aria-label={`${label}: every ${schema.names}`}
            placeholder="no limit"
            className="w-24"
            value={shared}
            onChange={(next) => edit(path, next)}
          />
        </div>
      )}
      {Object.entries(counts).map(([name, count]) => (
        <div key={name} className="flex items-center gap-2">
          <code className="grow truncate text-xs">{name}</code>
          <TextButton
            aria-label={`Remove ${name}`}
            className="text-xs"
            onClick={() => edit(names.length > 1 ? [...path, name] : path, undefined)}
          >
            Remove
          </TextButton>
          <NumberInput
            aria-label={`${label}: ${name}`}
            className="w-24"
            value={typeof count === 'number' ? count : String(count)}
            onChange={(next) => edit([...path, name], next ?? '')}
          />
        </div>
      ))}
      <AddSelect
        label={`A number for one ${schema.names}`}
        choices={offered.filter((name) => !names.includes(name))}
        onAdd={(name) => edit([...path, name], shared ?? 5)}
      />
      {problem && <ErrorText>{problem}</ErrorText>}
    </>
  );
}
