import { useState } from 'react';
import { schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { SchemaField } from '@/components/forms/schema-form';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { type Choice, Select } from '@/components/ui/inputs';
import { OFFERED_MODELS } from '@/lib/models/browser/catalog';
import { HOSTS } from '@/lib/models/providers/hosts';
import { useDraft } from '@/lib/page/store/draft';
import { closeDialog } from '@/lib/page/store/page';
import { BrowserForm } from './browser-form';
import { MockForm } from './mock-form';
import { locateModel, type ModelInput, switchModel } from './model-input';
import { PriceForm } from './price-form';
import { RealForm } from './real-form';

const OTHER = 'other';
const FREE = { input: 0, output: 0 };
export const REAL_CHOICES = [
  ['browser', 'In this browser: free, no key needed'] as const,
  ...HOSTS.map(({ id, label, local }) => [id, local ? `${label}, on this computer` : label] as const),
  [OTHER, 'Another OpenAI-compatible address'] as const,
];
const CHOICES: Choice[] = [['mock', 'The mock: a simulation, no key needed'], ...REAL_CHOICES];

export function modelFor(choice: string): ModelInput {
  const host = HOSTS.find(({ id }) => id === choice);
  if (host)
    return {
      provider: host.provider,
      baseUrl: host.baseUrl,
      id: host.exampleModel,
      price: host.local ? FREE : undefined,
    };
  if (choice === 'browser') return { provider: 'browser', id: OFFERED_MODELS[0].id };
  return { provider: choice === OTHER ? 'openai-compatible' : 'mock' };
}

export function choiceOf(model: ModelInput): string {
  if ((model.provider ?? 'mock') === 'mock') return 'mock';
  if (model.provider === 'browser') return 'browser';
  const host = locateModel(model)?.host;
  return host && host.provider === model.provider ? host.id : OTHER;
}

function ProviderPicker({ onChoose }: { onChoose(choice: string): void }) {
  return (
    <div className="grid gap-1.5 sm:grid-cols-2">
      {REAL_CHOICES.map(([id, label]) => (
        <Button
          key={id}
          look={id === 'browser' ? 'primary' : 'plain'}
          className="h-11 sm:first:col-span-2"
          onClick={() => onChoose(id)}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}

export function ModelDialog({ wantsReal }: { wantsReal?: boolean }) {
  const model = useDraft(({ draft }) => draft?.input.model) ?? {};
  const [choice, setChoice] = useState(() => (wantsReal ? undefined : choiceOf(model)));
  const root = useScenarioSchema();
  const isMock = choice === 'mock';
  const Form = isMock ? MockForm : choice === 'browser' ? BrowserForm : RealForm;

  function choose(next: string): void {
    setChoice(next);
    switchModel(modelFor(next));
  }

  if (!choice)
    return (
      <Dialog
        wide
        title="Try a real model"
        lead="Choose where it runs. The budget caps what a run can cost."
        footer={<Button onClick={closeDialog}>Cancel</Button>}
      >
        <ProviderPicker onChoose={choose} />
      </Dialog>
    );
  return (
    <Dialog wide title="Model">
      <Field label="Provider">
        {(control) => <Select choices={CHOICES} value={choice} onChange={choose} {...control} />}
      </Field>
      <Form key={choice} model={model} />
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
