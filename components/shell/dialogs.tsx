import { lazy } from 'react';
import { report } from '@/lib/page/store/notices';
import { closeDialog, usePage } from '@/lib/page/store/page';
import { Boundary } from './boundary';

const OpenDialog = lazy(() => import('./open-dialog'));

function giveUp(error: unknown): void {
  closeDialog();
  report(error);
}

/** No dialog is needed for the first paint or the first run, so they all load when one is opened. */
export function Dialogs() {
  const dialog = usePage((state) => state.dialog);
  return (
    <Boundary subject={dialog} onFailure={giveUp}>
      {dialog && <OpenDialog dialog={dialog} />}
    </Boundary>
  );
}
