import { fromEvent } from 'file-selector';
import { FolderPlus, ListChecks, Plus, Trash2, X } from 'lucide-react';
import { Button, IconButton } from '@/components/ui/button';
import { Fold } from '@/components/ui/fold';
import { Callout } from '@/components/ui/tones';
import type { FileMessage } from '@/lib/audit/importers';
import { plural } from '@/lib/core/format';
import { addLogs, auditor, dismissMessages, makeCases, removeLogs, useAudit } from '@/lib/page/store/audit';
import { ProgressBar } from './progress-bar';

const SHOWN_PROBLEMS = 2;

/** Takes what was dropped or chosen. A file in a folder is named by its path, which tells what session it is of. */
export async function addGivenLogs(event: Event): Promise<void> {
  const given = (await fromEvent(event)).filter((file) => file instanceof File);
  const files = given.map((file) => new File([file], file.relativePath?.replace(/^\.?\//, '') ?? file.name));
  await addLogs(files.sort((one, other) => (one.name < other.name ? -1 : 1)));
}

function choose(what: { multiple: true } | { webkitdirectory: true }): void {
  Object.assign(document.createElement('input'), { type: 'file', onchange: addGivenLogs, ...what }).click();
}

export const chooseLogs = () => choose({ multiple: true });
export const chooseFolder = () => choose({ webkitdirectory: true });

export function LogTools() {
  return (
    <div className="flex flex-wrap gap-1">
      <Button
        icon={ListChecks}
        title="Open Tune with a case for each run that is not marked as bad"
        onClick={makeCases}
      >
        Make cases
      </Button>
      <Button icon={Plus} onClick={chooseLogs}>
        Add logs
      </Button>
      <Button icon={FolderPlus} onClick={chooseFolder}>
        <span className="max-sm:sr-only">Add a folder</span>
      </Button>
      <Button look="quiet" icon={Trash2} onClick={() => removeLogs()}>
        <span className="max-sm:sr-only">Remove all</span>
      </Button>
    </div>
  );
}

export function LogList() {
  const logs = useAudit((state) => state.logs);
  return (
    <Fold title={`${plural(logs.length, 'log')} in this audit`}>
      <ul className="max-h-40 overflow-y-auto rounded-lg border bg-panel px-3 py-1">
        {logs.map((log, index) => (
          <li key={index} className="flex items-center justify-between gap-2 wrap-anywhere">
            {log[0]?.name}
            <IconButton small label={`Remove ${log[0]?.name}`} icon={Trash2} onClick={() => removeLogs(log)} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}

export function Reading() {
  const reading = useAudit((state) => state.reading);
  return (
    reading && (
      <ProgressBar label={`Reading ${reading.name}`} share={reading.share} onCancel={() => auditor().cancel('read')} />
    )
  );
}

const linesOf = (messages: FileMessage[]) => messages.map(({ message }) => message).join('\n');

export function LogMessages() {
  const messages = useAudit((state) => state.messages);
  const shown = messages.filter(({ kind }) => kind === 'problem').slice(-SHOWN_PROBLEMS);
  const warnings = messages.filter(({ kind }) => kind === 'warning').slice(-SHOWN_PROBLEMS);
  const rest = messages.filter((message) => !shown.includes(message) && !warnings.includes(message));
  if (messages.length === 0) return null;
  return (
    <div className="flex items-start gap-1">
      <div className="flex min-w-0 grow flex-col gap-2">
        {shown.length > 0 && (
          <Callout tone="red" role="alert" className="whitespace-pre-line">
            {linesOf(shown)}
          </Callout>
        )}
        {warnings.length > 0 && (
          <Callout tone="amber" role="status" className="whitespace-pre-line">
            {linesOf(warnings)}
          </Callout>
        )}
        {rest.length > 0 && (
          <Fold
            title={`${plural(rest.length, rest.length < messages.length ? 'more note' : 'note')} on what was left out`}
          >
            <textarea
              readOnly
              aria-label="What was left out"
              rows={5}
              value={linesOf(rest)}
              className="rounded-lg border bg-panel p-2 text-xs"
            />
          </Fold>
        )}
      </div>
      <IconButton small label="Dismiss these messages" icon={X} onClick={dismissMessages} />
    </div>
  );
}
