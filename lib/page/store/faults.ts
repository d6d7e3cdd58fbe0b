import { errorMessage } from '../../core/errors';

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
