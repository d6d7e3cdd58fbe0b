import { useId } from 'react';
import { useProblem } from '@/components/forms/use-problem';
import { Field } from '@/components/ui/field';
import { TextInput } from '@/components/ui/inputs';
import { useAsync } from '@/components/ui/use-async';
import { MOCK_DEFAULTS } from '@/lib/models/mock/vocabulary';
import { engine } from '@/lib/page/store/engine';
import type { ModelInput } from './model-input';
import { useModelChange } from './use-model-change';

/** The model whose price a free one borrows. */
export function PricedAs({ model, hint }: { model: ModelInput; hint?: string }) {
  const { pricedAs = MOCK_DEFAULTS.pricedAs } = model;
  const priced = useAsync(() => engine().listPricedModels(), []).value;
  const listId = useId();
  const change = useModelChange();
  return (
    <>
      <Field label="Priced as" hint={hint} error={useProblem(['model', 'pricedAs'])}>
        {(control) => (
          <TextInput list={listId} value={pricedAs} onChange={(id) => change('pricedAs', id)} {...control} />
        )}
      </Field>
      <datalist id={listId}>
        {priced?.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
