import { useState } from 'react';
import { ProblemText } from '@/components/forms/problem-text';
import { ConfirmTools } from '@/components/real-tools/confirm-tools';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { formatRates, formatUsd } from '@/lib/core/format';
import { confirmForeign, useDraft } from '@/lib/page/store/draft';
import { closeDialog, openDialog } from '@/lib/page/store/page';
import type { LiveReview } from '@/lib/run/live-review';
import { locateModel } from './model-input';
import { KeyField } from './real-form';

function describeModels({ model, hosts, price, support }: LiveReview): string[][] {
  const own = [
    ['Host', hosts.join(', ')],
    ['Model', model ?? ''],
    ['Price', price ? formatRates(price) : 'Not known'],
  ];
  const supporting = support && [
    ['Support model', `${support.model} at ${support.host}`],
    ['Its price', formatRates(support.price)],
  ];
  return [...(model === undefined ? [] : own), ...(supporting ?? [])];
}

export function ConfirmLiveDialog({ proceed }: { proceed(): void }) {
  const inspection = useDraft((state) => state.inspection);
  const place = locateModel(useDraft(({ draft }) => draft?.input.model) ?? {});
  const supportPlace = locateModel(useDraft(({ draft }) => draft?.input.supportModel) ?? {});
  const live = inspection?.live;
  const hasTools = !!live?.tools.length;
  const [accepted, setAccepted] = useState<string[]>([]);

  function confirm(): void {
    confirmForeign(accepted);
    closeDialog();
    proceed();
  }

  const noBudget = hasTools
    ? 'Off in the scenario, and switched on when you confirm'
    : 'None: nothing caps what this run can spend';
  const models = live ? describeModels(live) : [];
  const facts =
    live && models.length > 0
      ? [...models, ['Budget', live.budgetUsd === null ? noBudget : formatUsd(live.budgetUsd)]]
      : undefined;
  const footer = (
    <>
      {facts ? (
        <Button onClick={() => openDialog({ is: 'model' })}>Change the model</Button>
      ) : (
        <Button onClick={closeDialog}>Cancel</Button>
      )}
      <Button look="primary" disabled={!live} onClick={confirm}>
        Confirm and run
      </Button>
    </>
  );
  return (
    <Dialog
      title={hasTools ? `Run ${facts ? 'a real model and ' : ''}real tools?` : 'Run a real model?'}
      lead={[
        'This scenario came from a link or a file.',
        facts && 'It will send its prompt and tools to this host, with your key.',
        hasTools && 'The tools below really run, with max steps, the budget and approval on.',
      ]
        .filter(Boolean)
        .join(' ')}
      footer={footer}
    >
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2 empty:hidden">
        {facts?.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="font-medium wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      {inspection?.problems[0] && (
        <ErrorText>
          <ProblemText problems={inspection.problems.slice(0, 1)} />
        </ErrorText>
      )}
      {place && <KeyField origin={place.origin} host={place.host} />}
      {supportPlace && supportPlace.origin !== place?.origin && (
        <KeyField origin={supportPlace.origin} host={supportPlace.host} />
      )}
      {live && <ConfirmTools tools={live.tools} accepted={accepted} onAccept={setAccepted} />}
    </Dialog>
  );
}
