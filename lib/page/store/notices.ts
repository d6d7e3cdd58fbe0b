import { create } from 'zustand';
import { errorMessage } from '../../core/errors';
import { Fault, isFailedDownload, NOT_DOWNLOADED, RELOAD } from './faults';
import { usePage } from './page';

interface Notice {
  message: string;
  action?: { label: string; run(): void };
  isFailure?: boolean;
}

/** One message at a time, until it is dismissed. `host`: its place in an open dialog, which would hide it. */
export const useNotice = create<{ notice?: Notice; host?: HTMLElement }>(() => ({}));

export function announce(message: string, action?: Notice['action']): void {
  useNotice.setState({ notice: { message, action } });
}

/** Says that something failed, which stays true on any screen. */
export function warn(message: string, action?: Notice['action']): void {
  useNotice.setState({ notice: { message, action, isFailure: true } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

usePage.subscribe((now, before) => {
  const hasMoved =
    now.screen !== before.screen || now.lesson !== before.lesson || !now.presenting !== !before.presenting;
  if (hasMoved && !useNotice.getState().notice?.isFailure) dismissNotice();
});

/** Says what went wrong, and offers the remedy if there is one. */
export function report(error: unknown): void {
  if (isFailedDownload(error)) warn(NOT_DOWNLOADED, RELOAD);
  else warn(errorMessage(error), error instanceof Fault ? error.remedy : undefined);
}

/** Does something that a person asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    report(error);
  }
}
