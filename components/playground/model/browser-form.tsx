import { useEffect, useState } from 'react';
import { Button, FileButton } from '@/components/ui/button';
import { Field, Section } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import { FILE_PREFIX } from '@/lib/cost/tokenizer-names';
import { findOffer, idProblem, modelName, OFFERED_MODELS } from '@/lib/models/browser/catalog';
import { edit } from '@/lib/page/store/draft';
import { addModelFile, refreshModels, useModels } from '@/lib/page/store/models';
import { GetModel } from './get-model';
import type { ModelInput } from './model-input';
import { PricedAs } from './priced-as';

const choose = (id: string) => edit(['model', 'id'], id);

function chooseFile(file: File): void {
  choose(FILE_PREFIX + file.name);
  void addModelFile(FILE_PREFIX + file.name, file);
}

function AnotherModel() {
  const [name, setName] = useState('');
  const id = name.trim();
  return (
    <Field
      label="Another model"
      hint="Any GGUF on Hugging Face, as `owner/repo`, `owner/repo:Q4_K_M` or `owner/repo/file.gguf`."
    >
      {(control) => (
        <div className="flex flex-wrap gap-2">
          <TextInput className="grow basis-48" value={name} onChange={setName} {...control} />
          <Button disabled={!!idProblem(id)} onClick={() => choose(id)}>
            Use it
          </Button>
          <FileButton accept=".gguf" onFile={chooseFile}>
            Choose a .gguf file
          </FileButton>
        </div>
      )}
    </Field>
  );
}

export function BrowserForm({ model }: { model: ModelInput }) {
  const { kept, transfers } = useModels();
  useEffect(() => void refreshModels(), []);
  const underWay = Object.keys(transfers).filter((id) => transfers[id]);
  const ids = new Set([
    ...OFFERED_MODELS.map(({ id }) => id),
    ...kept.keys(),
    ...underWay,
    ...(model.id ? [model.id] : []),
  ]);
  return (
    <>
      <Section title="Which model" aside="downloaded once, then it works offline">
        {[...ids].map((id) => (
          <div key={id} className="flex flex-wrap items-center gap-2 rounded-lg border p-2.5 has-checked:border-ink">
            <label className="flex grow basis-56 cursor-pointer items-start gap-2">
              <input
                type="radio"
                name="browser-model"
                className="mt-0.5 size-4 shrink-0 accent-ink"
                checked={id === model.id}
                onChange={() => choose(id)}
              />
              <span>
                <span className="block font-medium wrap-anywhere">{modelName(id)}</span>
                <span className="block text-xs text-muted">{findOffer(id)?.note}</span>
              </span>
            </label>
            <GetModel id={id} onDownload={() => choose(id)} />
          </div>
        ))}
      </Section>
      <AnotherModel />
      <PricedAs
        model={model}
        hint="Runs are free. The cost on screen is what their tokens would cost with this model."
      />
    </>
  );
}
