import { Section } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { plural } from '@/lib/core/format';
import { BEHAVIOURS } from '@/lib/models/mock/behaviours';
import { BEHAVIOUR_NAMES, MOCK_DEFAULTS } from '@/lib/models/mock/vocabulary';
import { edit } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import type { ModelInput } from './model-input';
import { PricedAs } from './priced-as';
import { RulesEditor } from './rules-editor';

export function MockForm({ model }: { model: ModelInput }) {
  const { behaviour, pricedAs, rules: ownRules, ...rest } = { ...MOCK_DEFAULTS, ...model };
  const rules = ownRules ?? BEHAVIOURS[behaviour].rules;

  function choose(next: string): void {
    edit(['model'], { ...rest, behaviour: next, pricedAs });
    if (ownRules)
      announce(`Your own rules gave way to ${next}.`, { label: 'Undo', run: () => edit(['model', 'rules'], ownRules) });
  }

  return (
    <>
      <Section title="Behaviour" aside="no evidence about real models">
        <div className="grid gap-1.5 sm:grid-cols-2">
          {BEHAVIOUR_NAMES.map((name) => (
            <label
              key={name}
              className="flex cursor-pointer items-start gap-2 rounded-lg border p-2.5 has-checked:border-ink"
            >
              <input
                type="radio"
                name="behaviour"
                className="mt-0.5 size-4 shrink-0 accent-ink"
                checked={!ownRules && name === behaviour}
                onChange={() => choose(name)}
              />
              <span>
                <span className="block font-medium">{name}</span>
                <span className="block text-xs text-muted">{BEHAVIOURS[name].summary}</span>
              </span>
            </label>
          ))}
        </div>
      </Section>
      <Fold
        title={ownRules ? 'Your own rules' : `The rules behind ${behaviour}`}
        aside={plural(rules.length, 'rule')}
        startsOpen={!!ownRules}
      >
        <RulesEditor rules={rules} onChange={(next) => edit(['model', 'rules'], next)} />
      </Fold>
      <PricedAs model={model} />
    </>
  );
}
