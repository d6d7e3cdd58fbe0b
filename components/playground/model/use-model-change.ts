import { useRef } from 'react';
import { withValueAt } from '@/lib/core/paths';
import { sharesPrice } from '@/lib/cost/price-owner';
import { currentDraft, edit } from '@/lib/page/store/draft';
import type { ModelInput } from './model-input';

/** Edits what names the model. Its price is set aside while it names another, as it does halfway through retyping. */
export function useModelChange(): (key: 'id' | 'pricedAs' | 'baseUrl', value: string | undefined) => void {
  const priced = useRef<ModelInput>(undefined);
  return (key, value) => {
    const { model = {} } = currentDraft().input;
    // A model that lacks the price that it would share has had it cleared by the user.
    if (model.price || !priced.current || sharesPrice(priced.current, model)) priced.current = model;
    const next = withValueAt(model, [key], value);
    edit(['model'], withValueAt(next, ['price'], sharesPrice(priced.current, next) ? priced.current.price : undefined));
  };
}
