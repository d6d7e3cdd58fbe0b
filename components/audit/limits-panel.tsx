import { Code, Download, WandSparkles } from 'lucide-react';
import { Button, TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { Select } from '@/components/ui/inputs';
import { isOffered, standardLimits } from '@/lib/analysis/audit/suggest';
import { auditor, setLimits, suggest, useAudit } from '@/lib/store/audit';
import { download } from '@/lib/store/downloads';
import { attempt } from '@/lib/store/notices';
import { catalog } from '@/lib/store/page';
import { LimitChart } from './limit-chart';
import { LimitRow } from './limit-row';
import { Working } from './working';

function exportLimits(form: 'file' | 'code'): Promise<void> {
  return attempt(async () => {
    const exported = await auditor().exported(useAudit.getState().limits);
    download(form === 'file' ? 'guards.yaml' : 'guards.ts', new Blob([exported[form]], { type: 'text/plain' }));
  });
}

function Suggest() {
  const suggesting = useAudit((state) => state.suggesting);
  const hasGood = useAudit(({ marks }) => marks.includes('good'));
  if (suggesting !== undefined)
    return <Working label="Looking for limits" share={suggesting} onCancel={() => auditor().cancel('suggest')} />;
  return (
    <>
      <Button look="primary" icon={WandSparkles} disabled={!hasGood} onClick={suggest}>
        Suggest limits that spare the good runs
      </Button>
      {!hasGood && <p className="text-xs text-muted">First mark some runs good, and any that ran away bad.</p>}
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
      <div className="flex flex-wrap gap-2 *:grow">
        <Button icon={Download} onClick={() => exportLimits('file')}>
          Export as a file
        </Button>
        <Button icon={Code} onClick={() => exportLimits('code')}>
          Export as code
        </Button>
      </div>
    </aside>
  );
}
