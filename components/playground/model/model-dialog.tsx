import { useState } from 'react';
import { schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { SchemaField } from '@/components/forms/schema-form';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { type Choice, Select } from '@/components/ui/inputs';
import { HOSTS } from '@/lib/models/providers/hosts';
import { useDraft } from '@/lib/store/draft';
import { MockForm } from './mock-form';
import { type ModelInput, placeOf, switchModel } from './model-input';
import { PriceForm } from './price-form';
import { RealForm } from './real-form';

const OTHER = 'other';
const FREE = { input: 0, output: 0 };
const CHOICES: Choice[] = [
  ['mock', 'The mock: a simulation, no key needed'],
  ...HOSTS.map(({ id, label, local }): Choice => [id, local ? `${label}, on this computer` : label]),
  [OTHER, 'Another OpenAI-compatible address'],
];

function choiceOf(model: ModelInput): string {
  if ((model.provider ?? 'mock') === 'mock') return 'mock';
  const host = placeOf(model)?.host;
  return host && host.provider === model.provider ? host.id : OTHER;
}

export function ModelDialog() {
  const model = useDraft(({ draft }) => draft?.input.model) ?? {};
  const [choice, setChoice] = useState(() => choiceOf(model));
  const root = useScenarioSchema();
  const isMock = choice === 'mock';

  function choose(next: string): void {
    const host = HOSTS.find(({ id }) => id === next);
    setChoice(next);
    if (host)
      switchModel({
        provider: host.provider,
        baseUrl: host.baseUrl,
        id: host.exampleModel,
        price: host.local ? FREE : undefined,
      });
    else switchModel({ provider: next === OTHER ? 'openai-compatible' : 'mock' });
  }

  return (
    <Dialog title="Model" wide={isMock}>
      <Field label="Provider">
        {(control) => <Select choices={CHOICES} value={choice} onChange={choose} {...control} />}
      </Field>
      {isMock ? <MockForm model={model} /> : <RealForm key={choice} model={model} />}
      <PriceForm model={model} />
      {root && (
        <Fold title="More settings">
          {(isMock ? ['maxOutputTokens'] : ['maxOutputTokens', 'temperature']).map((key) => (
            <SchemaField key={key} schema={schemaAt(root, ['model', key])} path={['model', key]} />
          ))}
        </Fold>
      )}
    </Dialog>
  );
}
