import { useRef } from 'react';
import { withValueAt } from '@/lib/core/paths';
import { sharesPrice } from '@/lib/cost/price-owner';
import { currentDraft, edit } from '@/lib/page/store/draft';
import type { ModelInput } from './model-input';

/**
 * Edits the model's id or address. The typed price is cleared for another model, and restored if the edit is undone.
 */
export function useModelChange(): (key: 'id' | 'pricedAs' | 'baseUrl', value: string | undefined) => void {
  const priced = useRef<ModelInput>(undefined);
  return (key, value) => {
    const { model = {} } = currentDraft().input;
    // If it is the same model and has no price, the user cleared it, so it must not be restored.
    if (model.price || !priced.current || sharesPrice(priced.current, model)) priced.current = model;
    const next = withValueAt(model, [key], value);
    edit(['model'], withValueAt(next, ['price'], sharesPrice(priced.current, next) ? priced.current.price : undefined));
  };
}
