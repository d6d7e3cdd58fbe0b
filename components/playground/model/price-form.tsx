import { useProblem } from '@/components/forms/use-problem';
import { ErrorText, Section } from '@/components/ui/field';
import { Checkbox, NumberInput } from '@/components/ui/inputs';
import { Callout } from '@/components/ui/tones';
import { useAsync } from '@/components/ui/use-async';
import { withValueAt } from '@/lib/core/paths';
import { isFree } from '@/lib/cost/price-owner';
import { MOCK_DEFAULTS } from '@/lib/models/mock/vocabulary';
import { edit } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { isInBrowser } from '@/lib/scenario/real-parts';
import { locateModel, type ModelInput } from './model-input';

const RATES = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheRead', 'Cached input'],
] as const;

export function PriceForm({ model }: { model: ModelInput }) {
  const { provider = 'mock', price, baseUrl } = model;
  const borrowsPrice = provider === 'mock' || isInBrowser(model);
  const id = borrowsPrice ? (model.pricedAs ?? MOCK_DEFAULTS.pricedAs) : model.id;
  const listed = useAsync(async () => {
    const isComplete = id && (borrowsPrice || locateModel(model));
    return isComplete ? ((await engine().findPrice({ id, ...locateModel(model)?.endpoint })) ?? null) : undefined;
  }, [id, provider, baseUrl]).value;
  const problem = useProblem(['model', 'price'], true);
  // A price belongs to a model, so there is none to give before one is named.
  if (!id) return null;

  function setRate(rate: string, value: unknown): void {
    const next = withValueAt(price ?? (listed ? { input: listed.input, output: listed.output } : {}), [rate], value);
    edit(['model', 'price'], Object.keys(next).length > 0 ? next : undefined);
  }

  return (
    <Section title="Price" aside={`dollars per million tokens${price ? '' : listed ? ', from the price table' : ''}`}>
      {listed === null && !price && (
        <Callout tone="amber">
          No price is known for this model. Enter one, or say that it is free, so that the budget can be kept.
        </Callout>
      )}
      <div className="grid grid-cols-3 gap-2">
        {RATES.slice(0, isInBrowser(model) ? 2 : undefined).map(([rate, label]) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: NumberInput is an input
          <label key={rate} className="flex min-w-0 flex-col gap-1 text-xs text-muted">
            {label}
            <NumberInput
              className="text-sm text-ink"
              value={price?.[rate]}
              placeholder={price ? '' : String(listed?.[rate] ?? '')}
              onChange={(value) => setRate(rate, value)}
            />
          </label>
        ))}
      </div>
      {problem && <ErrorText>{problem}</ErrorText>}
      {!borrowsPrice && (
        <Checkbox
          checked={isFree(price)}
          onChange={(free) => edit(['model', 'price'], free ? { input: 0, output: 0 } : undefined)}
        >
          This model is free
        </Checkbox>
      )}
    </Section>
  );
}
