import type { ReplacedResult } from '../../core/events';
import { currentDraft, updateDraft, useDraft } from './draft';
import { engine } from './engine';
import { showPane } from './page';
import { applyLimits, haveLimitsMoved, pause, startRun, useRun } from './run';

/** The fork that is being prepared from the run on screen. */
export function usePendingFork() {
  const runId = useRun(({ summary }) => summary?.id);
  return useDraft(({ draft }) => (draft?.fork?.runId === runId ? draft?.fork : undefined));
}

export function prepareFork(step: number): void {
  const { summary } = useRun.getState();
  if (!summary) return;
  if (summary.activity === 'running') pause();
  updateDraft({ fork: { runId: summary.id, step, results: [] } });
  showPane('run');
}

/** `isOriginal`: it equals the recorded result, so any replacement is dropped. */
export function replaceResult(result: ReplacedResult, isOriginal: boolean): void {
  const { fork } = currentDraft();
  if (!fork) return;
  const others = fork.results.filter(({ position }) => position !== result.position);
  updateDraft({ fork: { ...fork, results: isOriginal ? others : [...others, result] } });
}

export function cancelFork(): void {
  updateDraft({ fork: undefined });
  // Limits that moved meanwhile were held back for the fork.
  if (haveLimitsMoved()) applyLimits();
}

export function startFork(): void {
  const { fork } = currentDraft();
  if (!fork) return;
  startRun(async (source, pace) => {
    await engine().fork(fork.runId, source, fork, pace);
    updateDraft({ fork: undefined });
  });
}
