import { errorMessage } from '../../core/errors';
import { hasDamagedDrafts, listDrafts, loadDraft } from '../storage/drafts';
import { describeDamage } from '../storage/intact';
import type { Catalog } from '../worker/catalog';
import { openDraft, openImported, openNew } from './documents';
import { followOtherTabs, guardsDiffer, inspectDraft, keepLastEdits, useDraft } from './draft';
import { engine, engineWorker } from './engine';
import { recallKeys, resendKeys } from './keys';
import {
  announce,
  dismissNotice,
  dismissUnlessFailure,
  Fault,
  isFailedDownload,
  report,
  tryOrReport,
  warn,
} from './notices';
import { prepareForOffline } from './offline';
import { oneAtATime } from './one-at-a-time';
import {
  catalog,
  endFirstLook,
  followAddress,
  goTo,
  LESSONS_SCREEN,
  LIVE_SCREEN,
  openDialog,
  screenAddress,
  usePage,
} from './page';
import { applyLimits, clearRun, receive, reopenRun } from './run';
import { recall, remember } from './tab';
import { refreshYaml } from './yaml';

// The worker loads on another thread while the page is first drawn. The build, which also runs this, has no workers.
if (typeof Worker !== 'undefined') engine();

const dropFragment = () => history.replaceState(null, '', location.pathname + location.search);

async function openLink(hash = location.hash): Promise<void> {
  try {
    const imported = await engine().readLink(hash);
    if ('lessons' in imported || (imported.base && !imported.ran)) {
      if (await (await import('./lessons/links')).openLessonLink(imported)) return followLesson();
      await openOwnWork();
      goTo(screenAddress(LESSONS_SCREEN), 'replaceState');
      return openDialog({ is: 'lesson', view: 'class' });
    }
    await openImported(imported);
    // From here on it is a draft, and a reload must bring back its edits rather than the link.
    if (!usePage.getState().embedded && !useDraft.getState().unsaved) dropFragment();
  } catch (error) {
    // The link may be sound. It stays in the address, to be opened at the next try.
    if (error instanceof Fault || isFailedDownload(error)) report(error);
    else usePage.setState({ linkError: errorMessage(error) });
  }
}

/** This tab's draft, or else the latest one, or else the opening scenario. */
export async function openOwnWork(): Promise<void> {
  dropFragment();
  const { input, lesson } = catalog().opening;
  if (usePage.getState().embedded) return openNew({ input, lesson });
  const own = await loadDraft({ id: recall('draft') ?? '' }).catch(() => undefined);
  // Another tab on the same draft may have saved it with a run of its own.
  const draft = own ? { ...own, runId: recall('run') } : (await listDrafts().catch(() => []))[0];
  const isUntried = draft?.lesson === lesson && !draft.edited && !draft.foreign && !draft.runId;
  usePage.setState({ isFirstLook: !draft || isUntried });
  await (draft ? openDraft(draft, true) : openNew({ input, lesson }));
  if (await hasDamagedDrafts().catch(() => false)) {
    warn(describeDamage('A scenario saved'), { label: 'Show', run: () => openDialog({ is: 'library' }) });
  }
}

/** An attempt is open for as long as the address names its lesson. Everywhere else, the user's own work is. */
const followLesson = oneAtATime(() =>
  tryOrReport(async () => {
    const { lesson } = usePage.getState();
    const { draft } = useDraft.getState();
    if (lesson && (lesson === draft?.id || (await (await import('./lessons/attempts')).openLesson(lesson)))) return;
    if (lesson) goTo(screenAddress(LESSONS_SCREEN), 'replaceState');
    if (!draft || draft.attempt) await openOwnWork();
    if (lesson) announce('That lesson is not in this browser. Ask for the link that its author shared.');
  }),
);

/** The stores do not listen to each other. What a change of one means for the others is decided here. */
function connectStores(): void {
  useDraft.subscribe(({ draft, yamlOpen }, { draft: before }) => {
    if (!draft) return;
    if (!draft.attempt && !usePage.getState().embedded) {
      remember('draft', draft.id);
      remember('run', draft.runId);
    }
    if (before && (draft.id !== before.id || draft.runId)) endFirstLook();
    if (draft.id !== before?.id || draft.input === before.input) return;
    if (yamlOpen) refreshYaml();
    if (guardsDiffer(draft.input, before.input)) applyLimits();
  });
  usePage.subscribe(({ screen, lesson, presenting }, before) => {
    const isOtherLesson = lesson !== before.lesson;
    if (isOtherLesson || screen !== before.screen || !presenting !== !before.presenting) dismissUnlessFailure();
    if (isOtherLesson) followLesson();
  });
}

const hasLink = (address = location.href) => address.includes('#');

function configureWorker(): void {
  if (usePage.getState().embedded) void engine().disableSaving();
  resendKeys();
}

/** After a restart, gives the new worker the keys, the draft and the run that the old one had. */
async function recover(): Promise<void> {
  dismissNotice();
  configureWorker();
  clearRun();
  const { draft, unsaved } = useDraft.getState();
  // A link that cannot be saved stays in the address, and opening it again would undo the edits.
  if (hasLink() && !(draft && (unsaved || usePage.getState().embedded))) return openLink();
  followLesson();
  if (!draft) return;
  inspectDraft();
  if (!unsaved && draft.runId) await reopenRun(draft.runId);
}

export async function start(built: Catalog): Promise<void> {
  if (usePage.getState().catalog) return;
  const embedded = new URLSearchParams(location.search).has('embed');
  usePage.setState({ catalog: built, embedded });
  configureWorker();
  engineWorker.onMessage(receive);
  engineWorker.onRestart(recover);
  followAddress();
  // The proxy has a new port each time, so whatever the browser kept for it would never be found again.
  if (usePage.getState().screen === LIVE_SCREEN) return;
  if (!embedded) {
    addEventListener('popstate', () => followAddress());
    followOtherTabs();
    prepareForOffline();
    // Without storage there is nothing to recall, and the first save reports it.
    recallKeys().catch(() => {});
    await keepLastEdits().catch(() => {});
  }
  // While the page starts, the router may have put the old address back by the time that this event arrives.
  addEventListener('hashchange', ({ newURL }) => hasLink(newURL) && openLink(new URL(newURL).hash));
  connectStores();
  if (hasLink()) await openLink();
  else followLesson();
}
