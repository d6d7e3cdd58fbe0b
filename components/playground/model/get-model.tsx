import { Download } from 'lucide-react';
import { useState } from 'react';
import { Button, FileButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { Badge } from '@/components/ui/tones';
import { useAsync } from '@/components/ui/use-async';
import { formatFileSize } from '@/lib/core/format';
import { findOffer, modelName, parseHubId } from '@/lib/models/browser/catalog';
import { fetchModel } from '@/lib/models/browser/hub';
import { addModelFile, downloadModel, removeModel, useModels } from '@/lib/page/store/models';
import { tryOrReport } from '@/lib/page/store/notices';
import { closeDialog } from '@/lib/page/store/page';

interface Props {
  id: string;
  onDownload?(): void;
}

/** The button that downloads always says how much. The size of a model that is not on offer is asked for first. */
function DownloadButton({ id, onDownload }: Props) {
  const [asks, setAsks] = useState(0);
  const size = useAsync(
    async () => (asks > 0 ? (await fetchModel(id, 'HEAD', AbortSignal.timeout(30_000))).bytes : undefined),
    [asks],
  );
  const bytes = findOffer(id)?.bytes ?? size.value;
  function download(): void {
    onDownload?.();
    void downloadModel(id);
  }
  if (bytes)
    return (
      <Button icon={Download} onClick={download}>
        Download {formatFileSize(bytes)}
      </Button>
    );
  return (
    <>
      <Button onClick={() => setAsks(asks + 1)}>Look up its size</Button>
      {size.error && <ErrorText>{size.error}</ErrorText>}
    </>
  );
}

function Action({ id, onDownload }: Props) {
  const bytes = useModels(({ kept }) => kept.get(id));
  const transfer = useModels(({ transfers }) => transfers[id]);
  if (transfer) {
    const { loaded, total, cancel } = transfer;
    return (
      <>
        <progress aria-label="Getting the model" className="grow accent-blue" value={total && loaded / total} />
        <span className="text-xs text-muted tabular-nums">
          {total && `${formatFileSize(loaded)} of ${formatFileSize(total)}`}
        </span>
        <Button onClick={cancel}>Cancel</Button>
      </>
    );
  }
  if (bytes !== undefined)
    return (
      <>
        <Badge tone="green">In this browser, {formatFileSize(bytes)}</Badge>
        <Button
          small
          look="danger"
          aria-label={`Delete ${modelName(id)}`}
          onClick={() => tryOrReport(() => removeModel(id))}
        >
          Delete
        </Button>
      </>
    );
  if (parseHubId(id)) return <DownloadButton key={id} id={id} onDownload={onDownload} />;
  return (
    <FileButton accept=".gguf" onFile={(file) => addModelFile(id, file)}>
      Choose its file
    </FileButton>
  );
}

/** Gets one model into the browser, or out of it. */
export function GetModel({ id, onDownload }: Props) {
  const error = useModels(({ errors }) => errors[id]);
  return (
    <div className="flex min-h-8 flex-wrap items-center gap-2">
      <Action id={id} onDownload={onDownload} />
      {error && <ErrorText>{error}</ErrorText>}
    </div>
  );
}

export function GetModelsDialog({ ids, proceed }: { ids: string[]; proceed(): void }) {
  const isReady = useModels(({ kept }) => ids.every((id) => kept.has(id)));
  function run(): void {
    closeDialog();
    proceed();
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>Not now</Button>
      <Button look="primary" disabled={!isReady} onClick={run}>
        Run
      </Button>
    </>
  );
  return (
    <Dialog
      title="Get the model first"
      lead="It runs in this browser, for free, and is kept here for next time. Your prompts stay on this computer."
      footer={footer}
    >
      {ids.map((id) => (
        <div key={id} className="flex flex-col gap-2">
          <p className="font-semibold wrap-anywhere">
            {modelName(id)}
            {parseHubId(id) && <span className="font-normal text-muted">, from Hugging Face</span>}
          </p>
          <GetModel id={id} />
        </div>
      ))}
    </Dialog>
  );
}
