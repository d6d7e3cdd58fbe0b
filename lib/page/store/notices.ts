import { create } from 'zustand';
import { errorMessage } from '../../core/errors';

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

/** A notice belongs to the screen that it was shown on, unless it is about a failure. */
export function dismissUnlessFailure(): void {
  if (!useNotice.getState().notice?.isFailure) dismissNotice();
}

/** A failure of Reins itself or of the connection, with the way to get over it. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly remedy: { label: string; run(): void },
  ) {
    super(message);
  }
}

export const NOT_DOWNLOADED = 'Part of Reins could not be downloaded. Check your connection.';

export const RELOAD = { label: 'Reload', run: () => location.reload() };

/** There is no class of error for it, only the words of each browser and of the bundler. */
export const isFailedDownload = (error: unknown): boolean =>
  /dynamically imported module|Importing a module script failed|Failed to load chunk/.test(errorMessage(error));

/** Says what went wrong, and offers the remedy if there is one. */
export function report(error: unknown): void {
  if (isFailedDownload(error)) warn(NOT_DOWNLOADED, RELOAD);
  else warn(errorMessage(error), error instanceof Fault ? error.remedy : undefined);
}

/** Does something that a person asked for, and tells them if it fails. */
export async function tryOrReport(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    report(error);
  }
}
