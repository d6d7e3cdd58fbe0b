import { Columns2, Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { formatCost, plural } from '@/lib/core/format';
import { type Damaged, listDamaged } from '@/lib/page/storage/damaged';
import { type Draft, describeStorageError, type StoredRun } from '@/lib/page/storage/database';
import { deleteDraft, listDrafts } from '@/lib/page/storage/drafts';
import { deleteRun, listRuns } from '@/lib/page/storage/runs';
import { openDraft, openStoredRun } from '@/lib/page/store/documents';
import { downloadJson, downloadRun, downloadScenario } from '@/lib/page/store/downloads';
import { currentDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { tryOrReport } from '@/lib/page/store/notices';
import { openDialog } from '@/lib/page/store/page';
import { reset, useRun } from '@/lib/page/store/run';
import { openOwnWork } from '@/lib/page/store/start';
import { Button, IconButton, TextButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/field';
import { formatTime } from '../ui/format-time';
import { Segments } from '../ui/segments';
import { useAsync } from '../ui/use-async';
import { UNTITLED } from './scenario-menu';

const PAGE = 50;

interface Entry {
  id: string;
  name: string;
  detail: string;
  open?(): Promise<void>;
  download(): void;
  compare?(): void;
  remove(): Promise<void>;
}

function draftEntry(draft: Draft): Entry {
  const { id, input, savedAt } = draft;
  const isOpen = id === currentDraft().id;
  return {
    id,
    name: input.name || UNTITLED,
    detail: `${formatTime(savedAt)}${isOpen ? ' · open now' : ''}`,
    open: () => openDraft(draft, true),
    download: () => downloadScenario(draft),
    async remove() {
      await deleteDraft(id);
      if (isOpen) await openOwnWork();
    },
  };
}

function runEntry(run: StoredRun): Entry {
  const { id, input, startedAt, status, steps, costUsd, heldUsd } = run;
  return {
    id,
    name: input.name || UNTITLED,
    detail: [
      formatTime(startedAt),
      ...(run.parent ? ['a fork'] : []),
      ...(run.guardsOff ? ['without guards'] : []),
      ...(run.answers ? ['after a limit moved'] : []),
      status,
      plural(steps, 'step'),
      formatCost(costUsd, heldUsd),
    ].join(' · '),
    open: () => openStoredRun(run),
    compare: () => openDialog({ is: 'compare', runId: id }),
    download: () => downloadRun(input.name, () => engine().exportStoredRun(id)),
    async remove() {
      if (id === useRun.getState().summary?.id) await reset();
      await deleteRun(id);
    },
  };
}

function damagedEntry({ id, noun, read, remove }: Damaged): Entry {
  return {
    id,
    name: `A damaged ${noun}`,
    detail: 'It cannot be opened. Its export holds all that is left of it.',
    download: () => tryOrReport(async () => downloadJson(`damaged-${noun}`, await read())),
    remove,
  };
}

const LISTS = {
  scenarios: async () => [
    ...(await listDamaged(['drafts', 'attempts'])).map(damagedEntry),
    ...(await listDrafts()).map(draftEntry),
  ],
  runs: async () => [
    ...(await listDamaged(['runs', 'experiments'])).map(damagedEntry),
    ...(await listRuns()).map(runEntry),
  ],
};

function EntryRow({ entry, onRemoved }: { entry: Entry; onRemoved(): void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <li className="flex items-center gap-1 py-1">
      <button
        type="button"
        disabled={!entry.open}
        onClick={() => entry.open && tryOrReport(entry.open)}
        className="min-w-0 grow rounded-lg px-2 py-1.5 text-left enabled:hover:bg-sunken"
      >
        <span className="block truncate font-medium">{entry.name}</span>
        <span className="text-xs text-muted">{entry.detail}</span>
      </button>
      {isAsking ? (
        <>
          <Button small look="danger" onClick={() => tryOrReport(entry.remove).then(onRemoved)}>
            Delete for good
          </Button>
          <Button small autoFocus onClick={() => setAsking(false)}>
            Keep
          </Button>
        </>
      ) : (
        <>
          {entry.compare && <IconButton label={`Compare ${entry.name}`} icon={Columns2} onClick={entry.compare} />}
          <IconButton label={`Export ${entry.name}`} icon={Download} onClick={entry.download} />
          <IconButton label={`Delete ${entry.name}`} icon={Trash2} onClick={() => setAsking(true)} />
        </>
      )}
    </li>
  );
}

export function LibraryDialog() {
  const [kind, setKind] = useState<'scenarios' | 'runs'>('scenarios');
  const [removals, setRemovals] = useState(0);
  const [shown, setShown] = useState(PAGE);
  const { value: entries, error } = useAsync(
    () => LISTS[kind]().catch((cause) => Promise.reject(describeStorageError(cause))),
    [kind, removals],
  );
  return (
    <Dialog title="Your scenarios and runs" lead="They are kept in this browser, and nowhere else.">
      <Segments
        label="List"
        value={kind}
        onChange={setKind}
        choices={[
          ['scenarios', 'Scenarios'],
          ['runs', 'Runs'],
        ]}
      />
      {error && <ErrorText>{error}</ErrorText>}
      {entries?.length === 0 && <p className="text-muted">None yet.</p>}
      <ul className="-mx-2 -mt-3 divide-y">
        {entries?.slice(0, shown).map((entry) => (
          <EntryRow key={entry.id} entry={entry} onRemoved={() => setRemovals(removals + 1)} />
        ))}
      </ul>
      {entries && entries.length > shown && (
        <TextButton onClick={() => setShown(shown + PAGE)}>Show older ones</TextButton>
      )}
    </Dialog>
  );
}
