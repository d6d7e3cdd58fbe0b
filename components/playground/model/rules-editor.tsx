import { ArrowUp, X } from 'lucide-react';
import { ChoiceList } from '@/components/forms/leaf-input';
import { AddButton } from '@/components/forms/schema-form';
import { IconButton } from '@/components/ui/button';
import { Hint } from '@/components/ui/field';
import { NumberInput, Select, TextInput } from '@/components/ui/inputs';
import { withValueAt } from '@/lib/core/paths';
import { CONDITIONS, MOVES } from '@/lib/models/mock/vocabulary';
import type { ModelInput } from './model-input';

type Rules = NonNullable<ModelInput['rules']>;

export function RulesEditor({ rules, onChange }: { rules: Rules; onChange(rules: Rules): void }) {
  return (
    <>
      <Hint text="Each turn, the mock follows the first rule that holds and whose move is possible. It sees only what a real model would." />
      <ol className="flex flex-col gap-1.5">
        {rules.map((rule, index) => {
          const name = `rule ${index + 1}`;
          const set = (key: string) => (value: unknown) =>
            onChange(withValueAt(rules, [index, key], value === '' ? undefined : value));
          return (
            <li key={index} className="grid grid-cols-[auto_1fr_auto] items-center gap-1.5 rounded-lg border p-2">
              <span className="text-muted">{rule.when?.length ? 'When' : 'Always'}</span>
              <div className="min-w-0">
                <ChoiceList
                  label={`${name}, condition`}
                  choices={Object.entries(CONDITIONS)}
                  chosen={rule.when ?? []}
                  onChange={set('when')}
                />
              </div>
              <div className="flex justify-end">
                {index > 0 && (
                  <IconButton
                    small
                    label={`Move ${name} up`}
                    icon={ArrowUp}
                    onClick={() => onChange(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
                  />
                )}
                <IconButton
                  small
                  label={`Remove ${name}`}
                  icon={X}
                  onClick={() => onChange(rules.toSpliced(index, 1))}
                />
              </div>
              <span className="text-muted">then</span>
              <div className="col-span-2 grid min-w-0 grid-cols-[1fr_5rem] gap-1.5 sm:grid-cols-[3fr_2fr_5rem]">
                <Select
                  aria-label={`${name}, move`}
                  className="max-sm:col-span-2"
                  choices={Object.entries(MOVES)}
                  value={rule.do}
                  onChange={set('do')}
                />
                <TextInput
                  aria-label={`${name}, words`}
                  placeholder="Saying…"
                  value={rule.say ?? ''}
                  onChange={set('say')}
                />
                <NumberInput
                  aria-label={`${name}, chance from 0 to 1`}
                  placeholder="Chance"
                  value={rule.chance}
                  onChange={set('chance')}
                />
              </div>
            </li>
          );
        })}
      </ol>
      <AddButton onClick={() => onChange([{ when: ['nudged'], do: 'answer' }, ...rules])}>
        Add a rule at the top
      </AddButton>
    </>
  );
}
