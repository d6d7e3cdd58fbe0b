import type { Schema } from '@/components/forms/schema';
import { ObjectForm } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText, Hint, Prose, Section } from '@/components/ui/field';
import { Switch, TextInput, useTypedText } from '@/components/ui/inputs';
import { LockMark } from '@/components/ui/lock';
import type { Action } from '@/lib/core/firing';
import { valueAt, withValueAt } from '@/lib/core/paths';
import { edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { catalog } from '@/lib/page/store/page';
import type { GuardEntry } from '@/lib/page/worker/catalog';
import { type ToolEntry, toolsOf } from '../setup/tool-entry';
import { switchGuard, useGuardSetting } from './guard-setting';

const parseNames = (text: string) => text.split(/[,\s]+/).filter(Boolean);

function Requirement({ tool: { name, requires = [] }, index }: { tool: ToolEntry; index: number }) {
  const [text, setTyped] = useTypedText([requires].flat(), (names) => names.join(', '), parseNames);
  function type(next: string): void {
    const names = parseNames(next);
    setTyped(next);
    edit(['tools', index, 'requires'], names.length > 0 ? names : undefined);
  }
  return (
    <div className="grid grid-cols-2 items-center gap-2">
      <code className="truncate text-xs">{name}</code>
      <TextInput
        aria-label={`${name} requires`}
        placeholder="nothing"
        disabled={useLocked(['tools', index, 'requires'])}
        value={text}
        onChange={type}
      />
    </div>
  );
}

/** Permissions mean nothing until tools ask for them, so both halves are set in one place. */
function Requirements() {
  const input = useDraft(({ draft }) => draft?.input);
  return (
    <Section title="What each tool requires">
      <Hint text="Make up the names, such as `orders:write`." />
      {input &&
        toolsOf(input).map((tool, index) => !tool.builtIn && <Requirement key={tool.name} tool={tool} index={index} />)}
    </Section>
  );
}

const grants = ({ properties = {} }: Schema) => Object.values(properties).some(({ names }) => names === 'permission');

const DEEDS: Record<Action, string> = {
  note: 'makes a note and lets the run go on',
  nudge: 'warns the model',
  rewrite: 'changes what the model is sent',
  ask: 'asks you',
  block: 'refuses the call',
  stop: 'stops the run',
};

/** Says what the chosen actions will do, in place of the option's general description. */
function withLadderInWords(schema: Schema, setting: unknown): Schema {
  const ladder = [valueAt(setting, ['action']) ?? schema.properties?.action?.default].flat();
  const deeds = ladder.flatMap((action) => DEEDS[action as Action] ?? []);
  if (deeds.length === 0) return schema;
  const description = `It ${deeds.join('. If the trouble goes on, it ')}.`;
  return withValueAt(schema, ['properties', 'action', 'description'], description);
}

function GuardForm({ guard }: { guard: GuardEntry }) {
  const { id, title, catches, costs, misfires, schema } = guard;
  const { on, setting } = useGuardSetting(guard);
  const problem = useProblem(['guards', id]);
  const locked = useLocked(['guards', id], 'touches');
  const facts: [string, string][] = [
    ['Costs', costs],
    ['Misfires', misfires],
  ];
  return (
    <Dialog title={title}>
      <p>
        <strong className="block font-semibold">Catches</strong>
        <Prose text={catches} />
      </p>
      <div className="flex items-center gap-2 font-semibold">
        <Switch aria-label={`${title} is on`} disabled={locked} on={on} onChange={(next) => switchGuard(guard, next)} />
        {on ? 'On' : 'Off'}
        {locked && <LockMark />}
      </div>
      {problem && <ErrorText>{problem}</ErrorText>}
      {on && grants(schema) && <Requirements />}
      {on && <ObjectForm schema={withLadderInWords(schema, setting)} path={['guards', id]} />}
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 rounded-lg bg-canvas p-3 text-xs">
        {facts.map(([name, text]) => (
          <div key={name} className="contents">
            <dt className="font-semibold">{name}</dt>
            <dd className="text-muted">
              <Prose text={text} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function GuardDialog({ id }: { id: string }) {
  const guard = catalog().guards.find((each) => each.id === id);
  return guard ? <GuardForm guard={guard} /> : null;
}
