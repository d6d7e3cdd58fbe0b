import { tryOrReport } from './notices';

/** Runs `work` now or, if it is busy, once more when it is done. Typing and dragging never build up a queue. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let busy = false;
  let wanted = false;
  async function run(): Promise<void> {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await tryOrReport(work);
    }
    busy = false;
  }
  return () => void run();
}
