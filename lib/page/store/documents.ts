import { nanoid } from 'nanoid';
import type { Draft, StoredRun } from '../storage/database';
import { listDrafts } from '../storage/drafts';
import type { ImportedScenario } from '../worker/document-api';
import { catchUp, inspectDraft, type Locks, updateDraft, useDraft } from './draft';
import { engine } from './engine';
import { findCopies, hashImported } from './imported-drafts';
import { announce, dismissNotice, tryOrReport } from './notices';
import { closeDialog, HOME, showScreen, usePage } from './page';
import { closeRun, openImportedRun, reopenRun } from './run';
import { openYaml } from './yaml';

/** `isStored`: it was just read from storage. Saving it back could undo what another tab has typed since. */
export async function openDraft(draft: Draft, isStored = false, locks?: Locks): Promise<void> {
  await closeRun();
  closeDialog();
  dismissNotice();
  usePage.setState({ linkError: undefined });
  useDraft.setState({ draft, locks, inspection: undefined, yamlOpen: false, yamlProblems: [] });
  if (isStored) void catchUp(draft);
  else updateDraft({});
  inspectDraft();
  if (draft.yaml?.pending) void openYaml();
  if (draft.runId) await reopenRun(draft.runId);
}

type NewDraft = Omit<Draft, 'id' | 'typed' | 'savedAt'>;

const newDraft = (fields: NewDraft): Draft => ({ typed: {}, ...fields, id: nanoid(), savedAt: Date.now() });

async function openInPlayground(draft: Draft): Promise<void> {
  await openDraft(draft);
  if (usePage.getState().lesson) showScreen(HOME);
}

export const openNew = (fields: NewDraft) => openInPlayground(newDraft(fields));

export const openBlank = () => openNew({ input: { name: 'My scenario', task: 'Say what you can do.' } });

/** Takes the place of an untouched copy, so that browsing does not fill the list. */
async function openUnedited(lesson: string, input: Draft['input']): Promise<void> {
  const drafts = await listDrafts().catch(() => []);
  const untouched = drafts.find((draft) => draft.lesson === lesson && !draft.edited && !draft.foreign);
  await (untouched
    ? openDraft({ ...untouched, input, yaml: undefined, runId: undefined })
    : openNew({ input, lesson }));
}

/** In the playground a lesson has the default guards, so that the first run shows one at work. */
export function openExample(lesson: string): Promise<void> {
  return tryOrReport(async () => {
    const input = await engine().exampleScenario(lesson);
    if (input) await openUnedited(lesson, input);
  });
}

/** Opens a link or a file as it was sent, in a draft of its own. Opening it again reuses that draft if it is unedited. */
export async function openImported({
  input,
  lesson,
  yaml,
  typed = {},
  ran,
  notes = [],
}: ImportedScenario): Promise<void> {
  const contents = { input, lesson, yaml, typed };
  const drafts = usePage.getState().embedded ? [] : await listDrafts().catch(() => []);
  const { untouched, edited } = findCopies(contents, drafts);
  await openInPlayground(
    untouched
      ? { ...untouched, runId: undefined }
      : newDraft({ ...contents, foreign: true, arrivedAs: hashImported(contents) }),
  );
  if (edited) {
    const run = () => void tryOrReport(() => openDraft(edited, true));
    announce('This is the scenario as it was sent. You also have a copy with your own edits.', {
      label: 'Open my copy',
      run,
    });
  }
  if (notes.length > 0) announce(notes.join(' '));
  if (ran) await openImportedRun(ran);
}

/** Opens a run with the scenario that it ran, which its draft may since have moved on from. */
export async function openStoredRun({ id, input, lesson }: StoredRun): Promise<void> {
  const owner = (await listDrafts()).find(({ runId }) => runId === id);
  // Whether it was ever confirmed is not known, so whatever is real is confirmed again.
  await (owner ? openDraft(owner) : openNew({ input, lesson, runId: id, foreign: true }));
}

export function importFile(file: File): Promise<void> {
  return tryOrReport(async () => openImported(await engine().readFile(file)));
}
