import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { formatUsd } from '@/lib/core/format';
import { describeProblem } from '@/lib/formats/problems';
import { updateDraft, useDraft } from '@/lib/store/draft';
import { closeDialog, openDialog } from '@/lib/store/page';
import { placeOf } from './model-input';
import { KeyField } from './real-form';

export function ConfirmLiveDialog({ proceed }: { proceed(): void }) {
  const inspection = useDraft((state) => state.inspection);
  const place = placeOf(useDraft(({ draft }) => draft?.input.model) ?? {});
  const live = inspection?.live;

  function confirm(): void {
    updateDraft({ foreign: false, edited: true });
    closeDialog();
    proceed();
  }

  const facts = live && [
    ['Host', live.hosts.join(', ')],
    ['Model', live.model],
    [
      'Price',
      live.price
        ? `${formatUsd(live.price.input)} in and ${formatUsd(live.price.output)} out, per million tokens`
        : 'Not known',
    ],
    ['Budget', live.budgetUsd === null ? 'None: nothing caps what this run can spend' : formatUsd(live.budgetUsd)],
  ];
  const footer = (
    <>
      <Button onClick={() => openDialog({ is: 'model' })}>Change the model</Button>
      <Button look="primary" disabled={!live} onClick={confirm}>
        Confirm and run
      </Button>
    </>
  );
  return (
    <Dialog
      title="Run a real model?"
      lead="This scenario came from a link or a file. It will send its prompt and tools to this host, with your key."
      footer={footer}
    >
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2">
        {facts?.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="font-medium wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      {inspection?.problems[0] && <ErrorText>{describeProblem(inspection.problems[0])}</ErrorText>}
      {place && <KeyField origin={place.origin} host={place.host} />}
    </Dialog>
  );
}
