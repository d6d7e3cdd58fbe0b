import { useState } from 'react';
import { currentDraft, edit, useDraft } from '@/lib/page/store/draft';
import { adoptVariant } from '@/lib/page/store/tune';
import { addVariant } from '@/lib/page/store/variants';
import { tryResolve } from '@/lib/scenario/edits/dotted-path';
import { EXPERIMENT } from '@/lib/scenario/experiment-limits';
import type { Variant } from '@/lib/scenario/experiment-schema';
import type { ScenarioInput } from '@/lib/scenario/schema';
import type { Problem } from '@/lib/scenario/validation/problems';
import { schemaAt, useScenarioSchema } from '../forms/schema';
import { AddButton, RemoveButton, SchemaField } from '../forms/schema-form';
import { Button } from '../ui/button';
import { ErrorText, Section } from '../ui/field';
import { Select, TextInput } from '../ui/inputs';
import { Badge } from '../ui/tones';
import { availableChanges, isWhole, labelOf, presentValue, type VariantChange } from './changes';

const GROUPS = ['Prompt', 'Descriptions', 'Error texts', 'Tools', 'Limits', 'Model', 'Guards'];
const BY_PATH = 'path';
/** With one run a side, no difference can be told from chance. */
const FIRST_REPEATS = 10;

/** Adds a variant. The first one also sets enough repeats to tell a difference from chance. */
export function startVariant(name: string, set: NonNullable<Variant['set']>): void {
  const { variants, cases, repeats } = currentDraft().input;
  if (!variants && !cases && repeats === undefined) edit(['repeats'], FIRST_REPEATS);
  addVariant(name, set);
}

export function ProblemsAt({ problems, list, index }: { problems: Problem[]; list: string; index: number }) {
  const own = problems.filter(({ path }) => path[0] === list && path[1] === index);
  return own.length > 0 && <ErrorText>{own.map(({ message }) => message).join('\n')}</ErrorText>;
}

function AddChange({ input, index, offers }: { input: ScenarioInput; index: number; offers: VariantChange[] }) {
  const [typed, setTyped] = useState<string>();
  const add = (path: string, value: unknown) => edit(['variants', index, 'set', path], value);
  function addTyped(path: string): void {
    add(path, presentValue(input, path) ?? '');
    setTyped(undefined);
  }
  if (typed !== undefined)
    return (
      <form className="flex gap-2" action={() => (typed.trim() ? addTyped(typed.trim()) : setTyped(undefined))}>
        <TextInput
          autoFocus
          aria-label="The path of a setting"
          placeholder="tools.get_order.parameters"
          className="grow font-mono text-xs"
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">Add</Button>
      </form>
    );
  const inGroup = (group: string) => offers.filter((offer) => offer.group === group);
  return (
    <Select
      aria-label="Change something"
      value=""
      choices={[['', '+ Change something']]}
      onChange={(chosen) => {
        const offer = offers.find(({ label }) => label === chosen);
        if (offer) add(offer.path, offer.value);
        else setTyped('');
      }}
      className="self-start text-blue"
      look="field-sizing-content h-7 rounded-lg pl-2 text-xs font-medium hover:bg-sunken"
    >
      {GROUPS.filter((group) => inGroup(group).length > 0).map((group) => (
        <optgroup key={group} label={group}>
          {inGroup(group).map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
        </optgroup>
      ))}
      <option value={BY_PATH}>Anything else, by its path…</option>
    </Select>
  );
}

function VariantCard({
  input,
  variant,
  index,
  problems,
}: {
  input: ScenarioInput;
  variant: Variant;
  index: number;
  problems: Problem[];
}) {
  const root = useScenarioSchema();
  const offers = availableChanges(input);
  const { name, set = {} } = variant;
  return (
    <fieldset aria-label={`Variant ${index + 1}`} className="flex min-w-0 flex-col gap-2 rounded-lg border p-2.5">
      <div className="flex items-center gap-2">
        <TextInput
          aria-label="Name"
          className="grow font-semibold"
          value={name}
          onChange={(next) => edit(['variants', index, 'name'], next)}
        />
        {index === 0 && <Badge tone="grey">baseline</Badge>}
        <RemoveButton what={`variant ${index + 1}`} path={['variants', index]} />
      </div>
      {Object.entries(set).map(([dotted, value]) => {
        const label = labelOf(offers, dotted, value);
        const path = ['variants', index, 'set', dotted];
        if (isWhole(dotted, value))
          return (
            <p key={dotted} className="flex items-center justify-between gap-2 font-semibold wrap-anywhere">
              {label} <RemoveButton what={`the change "${label}"`} path={path} />
            </p>
          );
        const target = tryResolve(input, dotted);
        const schema = root && target ? { ...schemaAt(root, target), description: undefined } : {};
        return root && <SchemaField key={dotted} removable title={label} schema={schema} path={path} />;
      })}
      <ProblemsAt problems={problems} list="variants" index={index} />
      <div className="flex flex-wrap items-center justify-between gap-x-2">
        <AddChange input={input} index={index} offers={offers.filter(({ path }) => !Object.hasOwn(set, path))} />
        {Object.keys(set).length === 0 ? (
          <span className="text-xs text-muted">the scenario as it is</span>
        ) : (
          <Button small look="quiet" onClick={() => adoptVariant(index)}>
            Make it the scenario
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function VariantList({ problems }: { problems: Problem[] }) {
  const input = useDraft(({ draft }) => draft?.input);
  if (!input) return null;
  const { variants = [] } = input;
  return (
    <Section title="Variants" aside="each is compared with the first">
      {variants.map((variant, index) => (
        <VariantCard key={index} input={input} variant={variant} index={index} problems={problems} />
      ))}
      {variants.length === 0 && <p className="text-muted">A variant is this scenario with something changed.</p>}
      {variants.length < EXPERIMENT.mostVariants && (
        <AddButton onClick={() => startVariant('variant', {})}>Add a variant</AddButton>
      )}
    </Section>
  );
}
