import type { Schema } from '@/components/forms/schema';
import { ObjectForm } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText, Hint, Prose, Section } from '@/components/ui/field';
import { Switch, TextInput, useTypedText } from '@/components/ui/inputs';
import { LockMark } from '@/components/ui/lock';
import { edit, useDraft, useLocked } from '@/lib/store/draft';
import { catalog } from '@/lib/store/page';
import type { GuardEntry } from '@/lib/worker/catalog';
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

function GuardForm({ guard }: { guard: GuardEntry }) {
  const { id, title, catches, costs, misfires, schema } = guard;
  const { on } = useGuardSetting(guard);
  const problem = useProblem(['guards', id]);
  const locked = useLocked(['guards', id], 'touches');
  const facts: [string, string][] = [
    ['Catches', catches],
    ['Costs', costs],
    ['Misfires', misfires],
  ];
  return (
    <Dialog title={title}>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
        {facts.map(([name, text]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>
              <Prose text={text} />
            </dd>
          </div>
        ))}
      </dl>
      <div className="flex items-center gap-2 border-t pt-4 font-semibold">
        <Switch aria-label={`${title} is on`} disabled={locked} on={on} onChange={(next) => switchGuard(guard, next)} />
        {on ? 'On' : 'Off'}
        {locked && <LockMark />}
      </div>
      {problem && <ErrorText>{problem}</ErrorText>}
      {on && grants(schema) && <Requirements />}
      {on && <ObjectForm schema={schema} path={['guards', id]} />}
    </Dialog>
  );
}

export function GuardDialog({ id }: { id: string }) {
  const guard = catalog().guards.find((each) => each.id === id);
  return guard ? <GuardForm guard={guard} /> : null;
}
