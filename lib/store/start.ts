import { proxy } from 'comlink';
import { messageOf } from '../core/errors';
import { listDrafts, loadDraft } from '../storage/drafts';
import type { Catalog } from '../worker/catalog';
import { openArrival, openDraft, openNew, TAB_DRAFT } from './documents';
import { followOtherTabs, useDraft } from './draft';
import { engine } from './engine';
import { recallKeys } from './keys';
import { announce, attempt } from './notices';
import { oneAtATime } from './one-at-a-time';
import { addressOf, catalog, followAddress, LESSONS_SCREEN, usePage } from './page';
import { receive } from './run';
import { rejudge } from './run-controls';
import { refreshYaml } from './yaml';

const dropFragment = () => history.replaceState(null, '', location.pathname + location.search);

async function openLink(): Promise<void> {
  try {
    const arrival = await engine().readLink(location.hash);
    const { base, input, lesson, hasRun } = arrival;
    if (base && !hasRun && !usePage.getState().embedded) {
      await (await import('./lessons')).openLessonLink(base, input, lesson);
      return followLesson();
    }
    await openArrival(arrival);
    // From here on it is a draft, and a reload must bring back its edits rather than the link.
    if (!usePage.getState().embedded && !useDraft.getState().unsaved) dropFragment();
  } catch (error) {
    usePage.setState({ linkError: messageOf(error) });
  }
}

/** This tab's draft, or else the latest one, or else the opening scenario. */
export async function openOwnWork(): Promise<void> {
  dropFragment();
  const { input, lesson } = catalog().opening;
  if (usePage.getState().embedded) return openNew({ input, lesson });
  const own = await loadDraft(sessionStorage.getItem(TAB_DRAFT) ?? '').catch(() => undefined);
  const draft = own ?? (await listDrafts().catch(() => []))[0];
  return draft ? openDraft(draft, draft === own) : openNew({ input, lesson });
}

/** An attempt is open for as long as the address names its lesson. Everywhere else, the user's own work is. */
const followLesson = oneAtATime(() =>
  attempt(async () => {
    const { lesson } = usePage.getState();
    const { draft } = useDraft.getState();
    if (lesson && (lesson === draft?.id || (await (await import('./lessons')).openLesson(lesson)))) return;
    if (lesson) {
      history.replaceState(null, '', addressOf(LESSONS_SCREEN));
      followAddress();
    }
    if (!draft || draft.attempt) await openOwnWork();
    if (lesson) announce('That lesson is not in this browser. Ask for the link that its author shared.');
  }),
);

function followEdits(): void {
  useDraft.subscribe(({ draft, yamlOpen }, { draft: before }) => {
    if (!draft || draft.id !== before?.id || draft.input === before.input) return;
    if (yamlOpen) refreshYaml();
    if (JSON.stringify(draft.input.guards) !== JSON.stringify(before.input.guards)) rejudge();
  });
}

export async function start(built: Catalog): Promise<void> {
  if (usePage.getState().catalog) return;
  const embedded = new URLSearchParams(location.search).has('embed');
  usePage.setState({ catalog: built, embedded });
  void engine().connect(proxy(receive), { saves: !embedded });
  followAddress();
  addEventListener('popstate', followAddress);
  followEdits();
  if (!embedded) {
    followOtherTabs();
    // Without storage there is nothing to recall, and the first save reports it.
    recallKeys().catch(() => {});
  }
  const hasLink = () => location.hash !== '' || location.href.endsWith('#');
  addEventListener('hashchange', () => hasLink() && openLink());
  usePage.subscribe(({ lesson }, before) => lesson !== before.lesson && followLesson());
  if (hasLink()) await openLink();
  else followLesson();
}
