import { useShallow } from 'zustand/shallow';
import { Section } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { sentence } from '@/lib/core/format';
import { useDraft } from '@/lib/store/draft';
import { catalog } from '@/lib/store/page';
import { useRun } from '@/lib/store/run';
import type { GuardEntry } from '@/lib/worker/catalog';
import { GuardRow } from './guard-row';

function Rows({ guards }: { guards: GuardEntry[] }) {
  return (
    <ul className="divide-y border-y">
      {guards.map((guard) => (
        <GuardRow key={guard.id} guard={guard} />
      ))}
    </ul>
  );
}

/** Once a guard has mattered to a scenario it stays in view, or it would vanish from under a hand that drags it. */
const mattered = new Set<string>();

export function GuardList({ compact }: { compact?: boolean }) {
  const { guards } = catalog();
  const draftId = useDraft(({ draft }) => draft?.id);
  const hasRun = useRun(({ summary }) => summary !== undefined);
  const fired = useRun(useShallow(({ summary, judgement }) => Object.keys((judgement ?? summary)?.fired ?? {})));
  const isYamlBroken = useDraft(({ yamlProblems }) => yamlProblems.length > 0);
  for (const id of fired) mattered.add(`${draftId} ${id}`);
  const isInView = ({ id, pinned }: GuardEntry) => pinned || mattered.has(`${draftId} ${id}`);
  const folded = guards.filter((guard) => !isInView(guard));
  const groups = [...new Set(folded.map(({ group }) => group))];
  return (
    <fieldset disabled={isYamlBroken} className="min-w-0">
      <Section
        title="Guardrails"
        aside={hasRun ? 'drag a limit to judge this run again' : 'click a name to learn more'}
      >
        <Rows guards={guards.filter(isInView)} />
        {!compact && (
          <Fold title={`${folded.length} more guards`} aside={hasRun && 'all quiet'}>
            {groups.map((group) => (
              <div key={group}>
                <h3 className="mb-1 text-xs font-semibold text-muted">{sentence(group)}</h3>
                <Rows guards={folded.filter((guard) => guard.group === group)} />
              </div>
            ))}
          </Fold>
        )}
      </Section>
    </fieldset>
  );
}
