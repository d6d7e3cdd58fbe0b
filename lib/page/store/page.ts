import { create } from 'zustand';
import type { Path } from '../../core/paths';
import type { TurnRow } from '../../run/timeline-rows';
import type { ExperimentReview } from '../../tune/review';
import type { Catalog } from '../worker/catalog';

export type Dialog =
  | { is: 'model'; wantsReal?: boolean }
  | { is: 'tool'; index: number; focus?: 'responses' }
  | { is: 'attach' }
  | { is: 'guard'; id: string }
  | { is: 'part'; path: Path; title?: string }
  | { is: 'team'; part: 'agents' | 'stages' }
  | { is: 'readiness' }
  | { is: 'first-loop' }
  | { is: 'lesson'; view: 'make' | 'explain' | 'solved' | 'twin' | 'recorded' | 'send' | 'assign' | 'class' }
  | { is: 'lint'; tool?: number }
  | { is: 'compare'; runId: string }
  | { is: 'tokenizer' }
  | { is: 'share' }
  | { is: 'library' }
  | { is: 'spend' }
  | { is: 'export-limits' }
  | { is: 'confirm-live'; proceed(): void }
  | { is: 'get-models'; ids: string[]; proceed(): void }
  | { is: 'tune'; view: 'paste' }
  | { is: 'tune'; view: 'case'; index: number }
  | { is: 'tune'; view: 'confirm'; review: ExperimentReview; proceed(): void }
  | { is: 'seen'; runId: string; turn: TurnRow }
  | { is: 'text'; title: string; read(): Promise<string> };

export type Pane = 'lesson' | 'setup' | 'run' | 'guards';

interface PageState {
  catalog?: Catalog;
  /** The id of the screen that shows. */
  screen: string;
  /** On the Lessons screen: the id of the lesson or the assignment that is open. */
  lesson?: string;
  presenting?: boolean;
  /** A newcomer has not yet run the opening scenario, so the page shows only what that run needs. */
  isFirstLook?: boolean;
  /** The compact view for slides and course pages, which stores nothing. */
  embedded: boolean;
  /** Why the link in the address bar could not be opened. */
  linkError?: string;
  dialog?: Dialog;
  /** The one that shows on a narrow screen. */
  pane: Pane;
  /** How often a worker has been started afresh. What is on screen then asks it everything again. */
  restarts: number;
}

export const HOME = 'playground';
/** Only `reins proxy` links to it. */
export const LIVE_SCREEN = 'live';
export const TUNE_SCREEN = 'tune';
export const LESSONS_SCREEN = 'lessons';

export const usePage = create<PageState>(() => ({ screen: HOME, embedded: false, pane: 'run', restarts: 0 }));

export const openDialog = (dialog: Dialog) => usePage.setState({ dialog });
export const closeDialog = () => usePage.setState({ dialog: undefined });
export const present = (presenting: boolean) => usePage.setState({ presenting });
export const endFirstLook = () => usePage.setState({ isFirstLook: false });
export const useIsFirstLook = () => usePage(({ isFirstLook, screen }) => !!isFirstLook && screen === HOME);
export const showPane = (pane: Pane) => usePage.setState({ pane });

/** Screens are told apart by the query, because the one page has to work under any base path. */
export const screenAddress = (screen: string) => (screen === HOME ? location.pathname : `?screen=${screen}`);

export function followAddress(address = location.search): void {
  const query = new URLSearchParams(address);
  const screen = query.get('screen') ?? HOME;
  const lesson = (screen === LESSONS_SCREEN && query.get('lesson')) || undefined;
  usePage.setState({ screen, lesson, pane: lesson ? 'lesson' : 'run', dialog: undefined, presenting: false });
}

/** An embed keeps its address, so that a reload brings its link back and the page around it keeps its history. */
export function goTo(address: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  if (!usePage.getState().embedded) history[how](null, '', address);
  followAddress(address);
}

export function showScreen(screen: string): void {
  const shown = usePage.getState();
  if (screen === shown.screen && !shown.lesson) return;
  goTo(screenAddress(screen));
}

export const lessonAddress = (id: string) => `${screenAddress(LESSONS_SCREEN)}&lesson=${encodeURIComponent(id)}`;

export const showLesson = (id: string) => goTo(lessonAddress(id));

export function catalog(): Catalog {
  const { catalog: loaded } = usePage.getState();
  if (!loaded) throw new Error('The page has not started yet.');
  return loaded;
}
