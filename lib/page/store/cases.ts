import { copyJson } from '../../core/json';
import { currentDraft, edit } from './draft';
import { engine } from './engine';
import { announce, tryOrReport } from './notices';
import { showScreen, TUNE_SCREEN, usePage } from './page';

/** Adds a case that repeats this run: its task, the user's replies, and the tools that it ran. */
export async function addCaseOfRun(runId: string): Promise<void> {
  const made = await engine().caseOfRun(runId);
  const { cases = [] } = currentDraft().input;
  edit(['cases'], [...cases, copyJson(made)]);
}

export async function showCases(): Promise<void> {
  const { useTune } = await import('./tune');
  useTune.setState({ part: 'cases', opensAtCases: usePage.getState().screen !== TUNE_SCREEN });
  showScreen(TUNE_SCREEN);
}

export function saveAsCase(runId: string): Promise<void> {
  return tryOrReport(async () => {
    await addCaseOfRun(runId);
    announce('Saved as a case, for Tune.', { label: 'Show it', run: () => void showCases() });
  });
}
