import { Select } from '@/components/ui/inputs';
import { useAsync } from '@/components/ui/use-async';
import { plural } from '@/lib/core/format';
import { auditor, setPricedAs, useAudit } from '@/lib/page/store/audit';

/** Many logs name no model, and without a price there are no dollars to save and no budget to try. */
export function FallbackPrice({ unpriced }: { unpriced: number }) {
  const pricedAs = useAudit((state) => state.pricedAs ?? '');
  const { value: models = [pricedAs] } = useAsync(() => auditor().listPricedModels(), []);
  return (
    <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-1 border-t pt-2 text-xs text-muted">
      {pricedAs ? 'Runs with no known price are priced as' : `No price is known for ${plural(unpriced, 'run')}.`}
      <Select
        aria-label="Price runs with no known price as"
        value={pricedAs}
        choices={[['', pricedAs ? 'No price' : 'Choose a model to price them as'], ...models.filter(Boolean)]}
        onChange={setPricedAs}
        className="-ml-2 text-ink"
        look="field-sizing-content h-7 rounded-lg pl-2 font-medium hover:bg-sunken"
      />
    </div>
  );
}
