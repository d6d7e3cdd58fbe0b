import { useState } from 'react';
import { formatRates, formatUsd, plural } from '@/lib/core/format';
import { HOSTS, originOf } from '@/lib/models/providers/hosts';
import { edit, useValue } from '@/lib/page/store/draft';
import { useKeys } from '@/lib/page/store/keys';
import { type Dialog as AnyDialog, closeDialog } from '@/lib/page/store/page';
import { useTune } from '@/lib/page/store/tune';
import type { LiveReview } from '@/lib/run/live-review';
import type { ExperimentReview } from '@/lib/tune/review';
import { groupVariants } from '@/lib/tune/wording';
import { schemaAt, useScenarioSchema } from '../forms/schema';
import { ObjectForm, SchemaField } from '../forms/schema-form';
import { KeyField } from '../playground/model/real-form';
import { NoResults } from '../playground/setup/no-results';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText, Section } from '../ui/field';
import { Checkbox } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { PasteDialog } from './paste-dialog';
import { DeniedToolsWarning } from './run-bar';

const OWN_FORMS = ['name', 'task', 'expect', 'tags', 'holdout'];

function CaseDialog({ index }: { index: number }) {
  const root = useScenarioSchema();
  const at = (key: string) => ['cases', index, key];
  const isHeldOut = useValue(at('holdout')) === true;
  if (!root) return null;
  return (
    <Dialog wide title={`Case ${index + 1}`}>
      <SchemaField schema={schemaAt(root, at('task'))} path={at('task')} />
      <Section title="A run passes if it meets all of these">
        <ObjectForm sparse more="Expect more" schema={schemaAt(root, at('expect'))} path={at('expect')} />
      </Section>
      <Section title="The user and the tools, in this case">
        <ObjectForm
          sparse
          more="Add"
          schema={schemaAt(root, ['cases', index])}
          path={['cases', index]}
          skip={OWN_FORMS}
        />
      </Section>
      <SchemaField schema={schemaAt(root, at('tags'))} path={at('tags')} />
      <Checkbox checked={isHeldOut} onChange={(on) => edit(at('holdout'), on || undefined)}>
        Hold it out: score it apart, and hide its results until I ask
      </Checkbox>
    </Dialog>
  );
}

function PricedModel({ model, host, price }: NonNullable<LiveReview['support']>) {
  return (
    <p>
      {model} at {host}
      <span className="block text-xs text-muted">{formatRates(price)}</span>
    </p>
  );
}

function ConfirmDialog({ review, proceed }: { review: ExperimentReview; proceed(): void }) {
  const { live, origins, runs, worstUsd, proposal } = review;
  const keys = useKeys();
  const history = useTune((state) => state.history);
  const [sendsNoKey, setSendsNoKey] = useState(false);
  const lacksKey = (origin: string) => !keys[origin]?.key.trim();
  // A key that is not remembered is gone after a reload. An unknown host is taken to need one if it had one before.
  const hadKey = (origin: string) => history.find((each) => each.hadKey?.[origin] !== undefined)?.hadKey?.[origin];
  const needed = live.flatMap(({ keyedHosts }) => keyedHosts).find(lacksKey);
  const forgotten = origins.find((origin) => lacksKey(origin) && hadKey(origin));
  const keyless = needed ?? (sendsNoKey ? undefined : forgotten);
  function confirm(): void {
    closeDialog();
    proceed();
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" disabled={!!keyless} onClick={confirm}>
        Confirm and run
      </Button>
    </>
  );
  return (
    <Dialog
      title={worstUsd > 0 ? `Spend at most ${formatUsd(worstUsd)}?` : 'Run it for real?'}
      lead={
        proposal
          ? `${proposal} That is at most ${plural(runs, 'run')}, and ${formatUsd(worstUsd)} in all.`
          : `The worst case for ${plural(runs, 'run')} is ${formatUsd(worstUsd)} in all. These variants are real:`
      }
      footer={footer}
    >
      <dl className="grid grid-cols-[fit-content(35%)_1fr] gap-x-6 gap-y-2 wrap-anywhere">
        {groupVariants(live).map(({ name, model, hosts, price, support, tools }) => (
          <div key={name} className="contents">
            <dt className="font-semibold">{name}</dt>
            <dd>
              {model && price && <PricedModel model={model} host={hosts.join(', ')} price={price} />}
              {support && <PricedModel {...support} model={`Support model: ${support.model}`} />}
              {tools.map(({ name: tool, server, command, sideEffect }) => (
                <p key={tool}>
                  <code className="text-xs">{tool}</code> ({sideEffect}) really runs,{' '}
                  {server ? `at ${server}` : command ? 'but only from the command line' : 'in the sandbox'}
                </p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <DeniedToolsWarning review={review} />
      <NoResults names={review.resultless} onMended={closeDialog} />
      {live.some(({ tools }) => tools.some(({ server }) => server)) && (
        <Callout tone="amber">
          An MCP tool that needs approval is denied. One that needs none is called in every run that asks for it.
        </Callout>
      )}
      {origins.map((origin) => (
        <KeyField key={origin} origin={origin} host={HOSTS.find((host) => originOf(host) === origin)} />
      ))}
      {keyless && <ErrorText>Enter a key for {keyless} to go on.</ErrorText>}
      {forgotten && !needed && (
        <Checkbox checked={sendsNoKey} onChange={setSendsNoKey}>
          It had a key last time, but needs none
        </Checkbox>
      )}
    </Dialog>
  );
}

export function TuneDialog(dialog: Extract<AnyDialog, { is: 'tune' }>) {
  if (dialog.view === 'case') return <CaseDialog index={dialog.index} />;
  return dialog.view === 'confirm' ? <ConfirmDialog {...dialog} /> : <PasteDialog />;
}
