import { lazy } from 'react';
import { Boundary } from '@/components/shell/boundary';
import { Section } from '@/components/ui/field';
import { plural } from '@/lib/core/format';
import { useRun } from '@/lib/page/store/run';

const EffectList = lazy(() => import('./effect-list'));

export function Effects() {
  const runId = useRun(({ summary }) => summary?.id);
  const effects = useRun((state) => state.effects);
  const isInDoubt = effects.some(({ mayRepeat, outcome }) => mayRepeat && outcome === 'unknown');
  const count = `${plural(effects.length, 'call')}${isInDoubt ? ', perhaps more' : ''}`;
  return (
    <Section title="Side effects" aside={effects.length > 0 ? count : 'what changed in the world'}>
      {runId && effects.length > 0 ? (
        <Boundary>
          <EffectList runId={runId} effects={effects} />
        </Boundary>
      ) : (
        <p className="rounded-lg border px-2.5 py-2 text-xs text-muted">
          Nothing {runId ? 'was' : 'has been'} created, changed or deleted.
        </p>
      )}
    </Section>
  );
}
