import { Code, WandSparkles } from 'lucide-react';
import { Button, TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { Select } from '@/components/ui/inputs';
import { isOffered, standardLimits } from '@/lib/analysis/audit/suggest';
import { plural } from '@/lib/core/format';
import { auditor, markRestGood, setLimits, suggest, useAudit } from '@/lib/store/audit';
import { catalog, openDialog } from '@/lib/store/page';
import { LimitChart } from './limit-chart';
import { LimitRow } from './limit-row';
import { Working } from './working';

function Suggest() {
  const suggesting = useAudit((state) => state.suggesting);
  const hasGood = useAudit(({ marks }) => marks.includes('good'));
  const rest = useAudit(({ marks, stops }) => marks.filter((mark, index) => !mark && !stops[index]).length);
  if (suggesting !== undefined)
    return <Working label="Looking for limits" share={suggesting} onCancel={() => auditor().cancel('suggest')} />;
  return (
    <>
      <Button look="primary" icon={WandSparkles} disabled={!hasGood} onClick={suggest}>
        Suggest limits that spare the good runs
      </Button>
      {(!hasGood || rest > 0) && (
        <p className="text-xs text-muted">
          {!hasGood && 'First mark the runs that ran away bad, and others good. '}
          {rest > 0 && (
            <TextButton onClick={markRestGood}>Mark good the {plural(rest, 'unmarked run')} not stopped</TextButton>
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
    <aside
      aria-label="Limits and their effect"
      className="relative flex flex-col gap-3 bg-panel p-4 *:shrink-0 max-lg:border-t lg:overflow-y-auto lg:border-l"
    >
      <Section title="Catches against false stops" aside={choose}>
        {guard && <LimitChart guard={guard} />}
      </Section>
      <Suggest />
      <Section title="Limits" aside={<TextButton onClick={() => setLimits(standardLimits(guards))}>Reset</TextButton>}>
        {invalid && <ErrorText>{invalid}</ErrorText>}
        <ul className="divide-y border-y">
          {guards.map((each) => (
            <LimitRow key={each.id} guard={each} />
          ))}
        </ul>
      </Section>
      <div className="-m-4 mt-auto grid bg-panel p-4 pt-2 lg:sticky lg:-bottom-4">
        <Button icon={Code} onClick={() => openDialog({ is: 'export-limits' })}>
          Export these limits
        </Button>
      </div>
    </aside>
  );
}
