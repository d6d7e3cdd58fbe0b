import { lazy, Suspense } from 'react';
import { usePage } from '@/lib/store/page';

const OpenDialog = lazy(() => import('./open-dialog'));

/** No dialog is needed for the first paint or the first run, so they all load when one is opened. */
export function Dialogs() {
  const dialog = usePage((state) => state.dialog);
  return <Suspense>{dialog && <OpenDialog dialog={dialog} />}</Suspense>;
}
