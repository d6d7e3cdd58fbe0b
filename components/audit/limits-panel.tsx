import { Code, WandSparkles } from 'lucide-react';
import { Button, TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { Select } from '@/components/ui/inputs';
import { isOffered, standardLimits } from '@/lib/audit/suggest';
import { plural } from '@/lib/core/format';
import { auditor, markRestGood, setLimits, suggest, useAudit } from '@/lib/page/store/audit';
import { catalog, openDialog } from '@/lib/page/store/page';
import { LimitChart } from './limit-chart';
import { LimitRow } from './limit-row';
import { ProgressBar } from './progress-bar';

function Suggest() {
  const suggesting = useAudit((state) => state.suggesting);
  const hasGood = useAudit(({ marks }) => marks.includes('good'));
  const rest = useAudit(({ marks, stops }) => marks.filter((mark, index) => !mark && !stops[index]).length);
  if (suggesting !== undefined)
    return <ProgressBar label="Looking for limits" share={suggesting} onCancel={() => auditor().cancel('suggest')} />;
  return (
    <>
      <Button look="primary" icon={WandSparkles} disabled={!hasGood} onClick={suggest}>
        Suggest limits that spare the good runs
      </Button>
      {(!hasGood || rest > 0) && (
        <p className="text-xs text-muted">
          {!hasGood && 'First mark some runs good, and any that ran away bad. '}
          {rest > 0 && (
            <TextButton onClick={markRestGood}>Mark the {plural(rest, 'run')} not stopped as good</TextButton>
          )}
        </p>
      )}
    </>
  );
}

export function LimitsPanel() {
  const charted = useAudit((state) => state.charted);
  const invalid = useAudit((state) => state.invalid);
  const guards = catalog().guards.filter(isOffered);
  const withSliders = guards.filter(({ dial }) => dial?.stops);
  const guard = withSliders.find(({ id }) => id === charted);
  const choose = (
    <Select
      aria-label="The limit in the chart"
      value={charted}
      choices={withSliders.map(({ id, title }) => [id, title])}
      onChange={(id) => useAudit.setState({ charted: id })}
      className="text-ink"
      look="field-sizing-content h-7 rounded-lg pl-2 font-medium hover:bg-sunken"
    />
  );
  return (
    <aside aria-label="Limits and their effect" className="flex min-h-0 flex-col bg-panel max-lg:border-t lg:border-l">
      <div className="relative flex grow flex-col gap-3 p-4 pb-0 *:shrink-0 lg:overflow-y-auto">
        <Section title="Catches against false stops" aside={choose}>
          {guard && <LimitChart guard={guard} />}
        </Section>
        <Suggest />
        <Section
          title="Limits"
          aside={<TextButton onClick={() => setLimits(standardLimits(guards))}>Reset</TextButton>}
        >
          {invalid && <ErrorText>{invalid}</ErrorText>}
          <ul className="divide-y border-t">
            {guards.map((each) => (
              <LimitRow key={each.id} guard={each} />
            ))}
          </ul>
        </Section>
      </div>
      <div className="grid border-t px-4 py-3">
        <Button icon={Code} onClick={() => openDialog({ is: 'export-limits' })}>
          Export these limits
        </Button>
      </div>
    </aside>
  );
}
