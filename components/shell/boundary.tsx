import { Component, type ReactNode, Suspense } from 'react';
import { errorMessage } from '@/lib/core/errors';
import { downloadJson } from '@/lib/page/store/downloads';
import { useDraft } from '@/lib/page/store/draft';
import { isFailedDownload, NOT_DOWNLOADED, RELOAD } from '@/lib/page/store/notices';
import { Button } from '../ui/button';

function Failure({ error }: { error: unknown }) {
  const draft = useDraft((state) => state.draft);
  const unsaved = useDraft((state) => state.unsaved);
  return (
    <div role="alert" className="m-auto flex max-w-md flex-col items-start gap-3 p-6">
      <h2 className="text-lg font-semibold">This could not be shown</h2>
      <p className="wrap-anywhere">
        {isFailedDownload(error)
          ? NOT_DOWNLOADED
          : `Reins met something that it did not expect: ${errorMessage(error)}`}
      </p>
      <p className="text-muted">
        {unsaved ? 'Your scenario is not saved, so export it before you reload.' : 'Your scenario is saved.'}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button look="primary" onClick={RELOAD.run}>
          {RELOAD.label}
        </Button>
        {draft && <Button onClick={() => downloadJson('scenario', draft.input)}>Export the scenario</Button>}
      </div>
    </div>
  );
}

interface Props {
  /** What is being shown. A failure is forgotten when it changes. */
  subject?: unknown;
  /** Deals with a failure, in place of showing it here. */
  onFailure?(error: unknown): void;
  children: ReactNode;
}

interface State {
  subject?: unknown;
  failure?: { error: unknown };
}

/** Waits for lazy parts, and keeps one that fails to load or to render from blanking the rest of the page. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError = (error: unknown): State => ({ failure: { error } });

  static getDerivedStateFromProps = ({ subject }: Props, state: State): State | null =>
    subject === state.subject ? null : { subject, failure: undefined };

  override componentDidCatch(error: unknown): void {
    this.props.onFailure?.(error);
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (!failure) return <Suspense>{this.props.children}</Suspense>;
    return this.props.onFailure ? null : <Failure error={failure.error} />;
  }
}
