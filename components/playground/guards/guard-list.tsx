import { useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { Section } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { sentence } from '@/lib/core/format';
import type { Draft } from '@/lib/page/storage/database';
import { currentDraft, useDraft } from '@/lib/page/store/draft';
import { catalog, useIsFirstLook } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import type { GuardEntry } from '@/lib/page/worker/catalog';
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

const FIRST_LIMITS = ['max-steps', 'budget', 'repeat'];

/** Guards that have fired or been set stay visible. Otherwise a row could fold away while its slider is dragged. */
const keptInView = new Set<string>();

/** The guards that the hints so far have named, and those that are being written in YAML. */
function namedGuards({ input, attempt }: Draft, yamlOpen: boolean): string[] {
  const hints = attempt?.base.lesson?.hints?.slice(0, attempt.hintsShown).join(' ') ?? '';
  const hinted = catalog().guards.filter(({ id, title }) => hints.includes(title) || hints.includes(`\`${id}\``));
  return [...hinted.map(({ id }) => id), ...Object.keys((yamlOpen && input.guards) || {})];
}

export function GuardList({ compact }: { compact?: boolean }) {
  const { guards } = catalog();
  const draftId = useDraft(({ draft }) => draft?.id);
  const hasRun = useRun(({ summary }) => summary !== undefined);
  const isUnguarded = useRun(({ summary }) => !!summary?.unguarded);
  const hint = hasRun ? 'move a limit to see its effect' : 'click a name to learn more';
  const fired = useRun(useShallow(({ summary, judgement }) => Object.keys((judgement ?? summary)?.fired ?? {})));
  const isYamlBroken = useDraft(({ yamlProblems }) => yamlProblems.length > 0);
  const named = useDraft(useShallow(({ draft, yamlOpen }) => (draft ? namedGuards(draft, yamlOpen) : [])));
  // Read once, so that switching on a folded guard does not move its row.
  const [setAtFirst] = useState(() => Object.keys(currentDraft().input.guards ?? {}));
  for (const id of [...fired, ...named, ...setAtFirst]) keptInView.add(`${draftId} ${id}`);
  const isFirstLook = useIsFirstLook();
  const isInView = ({ id, pinned }: GuardEntry) =>
    (isFirstLook ? FIRST_LIMITS.includes(id) : pinned) || keptInView.has(`${draftId} ${id}`);
  const folded = guards.filter((guard) => !isInView(guard));
  const groups = [...new Set(folded.map(({ group }) => group))];
  return (
    <fieldset disabled={isYamlBroken} className="min-w-0">
      <Section
        title="Guardrails"
        aside={isUnguarded ? <span className="font-medium text-amber">all off for this run</span> : hint}
      >
        <Rows guards={guards.filter(isInView)} />
        {!compact && folded.length > 0 && (
          <Fold title={`${folded.length} more guards`} aside={hasRun && !isUnguarded && 'all quiet'}>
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
