import { ObjectForm } from '@/components/forms/schema-form';
import { useProblem } from '@/components/forms/use-problem';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { Switch } from '@/components/ui/inputs';
import { catalog } from '@/lib/store/page';
import type { GuardEntry } from '@/lib/worker/catalog';
import { switchGuard, useGuardSetting } from './guard-setting';

function GuardForm({ guard }: { guard: GuardEntry }) {
  const { id, title, catches, costs, misfires, schema } = guard;
  const { on } = useGuardSetting(guard);
  const problem = useProblem(['guards', id]);
  const facts = [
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
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <div className="flex items-center gap-2 border-t pt-4 font-semibold">
        <Switch aria-label={`${title} is on`} on={on} onChange={(next) => switchGuard(guard, next)} />
        {on ? 'On' : 'Off'}
      </div>
      {problem && <ErrorText>{problem}</ErrorText>}
      {on && <ObjectForm schema={schema} path={['guards', id]} />}
    </Dialog>
  );
}

export function GuardDialog({ id }: { id: string }) {
  const guard = catalog().guards.find((each) => each.id === id);
  return guard ? <GuardForm guard={guard} /> : null;
}
