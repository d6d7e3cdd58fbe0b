import { ArrowUp, ChevronRight, X } from 'lucide-react';
import { useState } from 'react';
import { ChoiceList } from '@/components/forms/leaf-input';
import { childOf, schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { AddButton, SchemaField } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { IconButton } from '@/components/ui/button';
import { ErrorText, Hint } from '@/components/ui/field';
import { NumberInput, Select, TextInput } from '@/components/ui/inputs';
import { withValueAt } from '@/lib/core/paths';
import { CONDITIONS, MOVES } from '@/lib/models/mock/vocabulary';
import type { ModelInput } from './model-input';

type Rules = NonNullable<ModelInput['rules']>;
type Rule = Rules[number];

const pathOf = (index: number) => ['model', 'rules', index];

function InWords({ rule: { when = [], do: move, tool, say, chance } }: { rule: Rule }) {
  return (
    <span className="min-w-0 text-muted wrap-anywhere">
      {when.length > 0 ? `When ${when.map((condition) => CONDITIONS[condition]).join(' and ')}` : 'If it can'},{' '}
      <span className="text-ink">{MOVES[move]}</span>
      {tool && `: ${tool}`}
      {say && `, saying “${say}”`}
      {chance !== undefined && `, with a chance of ${chance}`}
    </span>
  );
}

function ExactCall({ index }: { index: number }) {
  const root = useScenarioSchema();
  if (!root) return null;
  const schema = schemaAt(root, pathOf(index));
  return ['tool', 'arguments'].map((key) => (
    <SchemaField key={key} schema={childOf(schema, key)} path={[...pathOf(index), key]} />
  ));
}

function RuleForm({ rule, index, onChange }: { rule: Rule; index: number; onChange(rule: Rule): void }) {
  const name = `rule ${index + 1}`;
  const problem = useProblem([...pathOf(index), 'chance']);
  const set = (key: string) => (value: unknown) => onChange(withValueAt(rule, [key], value === '' ? undefined : value));
  // A tool and its arguments belong to the exact call alone.
  const { tool: _tool, arguments: _arguments, ...general } = rule;
  return (
    <div className="flex flex-col gap-3 pt-1 pb-2 sm:pl-5">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-1.5">
        <span className="text-muted">When</span>
        <ChoiceList
          label={`${name}, condition`}
          choices={Object.entries(CONDITIONS)}
          chosen={rule.when ?? []}
          onChange={set('when')}
        />
        <span className="text-muted">Then</span>
        <Select
          aria-label={`${name}, move`}
          choices={Object.entries(MOVES)}
          value={rule.do}
          onChange={(move) => onChange(withValueAt(general, ['do'], move))}
        />
        <span className="text-muted">Saying</span>
        <TextInput
          aria-label={`${name}, words`}
          placeholder="its own words"
          value={rule.say ?? ''}
          onChange={set('say')}
        />
        <span className="text-muted">Chance</span>
        <NumberInput
          aria-label={`${name}, chance from 0 to 1`}
          placeholder="1, which is every time"
          value={rule.chance}
          onChange={set('chance')}
        />
      </div>
      {problem && <ErrorText>{problem}</ErrorText>}
      {rule.do === 'call' && <ExactCall index={index} />}
    </div>
  );
}

/** Each rule reads as a sentence, and one at a time opens to its form. */
export function RulesEditor({ rules, onChange }: { rules: Rules; onChange(rules: Rules): void }) {
  const [open, setOpen] = useState<number>();
  function rearrange(next: Rules, opened?: number): void {
    onChange(next);
    setOpen(opened);
  }
  return (
    <>
      <Hint text="Each turn, the mock follows the first rule that holds and whose move is possible. It sees only what a real model would." />
      <AddButton onClick={() => rearrange([{ when: ['nudged'], do: 'answer' }, ...rules], 0)}>
        Add a rule at the top
      </AddButton>
      <ol className="divide-y rounded-lg border px-2 empty:hidden">
        {rules.map((rule, index) => (
          <li key={index} className="py-1">
            <div className="flex items-start">
              <button
                type="button"
                aria-expanded={index === open}
                onClick={() => setOpen(index === open ? undefined : index)}
                className="group flex min-w-0 grow gap-1.5 py-1 text-left"
              >
                <ChevronRight
                  aria-hidden
                  className="mt-0.5 size-3.5 shrink-0 text-muted group-aria-expanded:rotate-90"
                />
                <span className="sr-only">Rule {index + 1}: </span>
                <InWords rule={rule} />
              </button>
              {index > 0 && (
                <IconButton
                  small
                  label={`Move rule ${index + 1} up`}
                  icon={ArrowUp}
                  onClick={() => rearrange(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
                />
              )}
              <IconButton
                small
                label={`Remove rule ${index + 1}`}
                icon={X}
                onClick={() => rearrange(rules.toSpliced(index, 1))}
              />
            </div>
            {index === open && (
              <RuleForm rule={rule} index={index} onChange={(next) => onChange(rules.with(index, next))} />
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
