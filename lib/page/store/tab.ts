/**
 * What this tab alone remembers over a reload, so that it never takes up another tab's work: its draft, the run
 * that it showed with it, the run that it was driving, and the learners' links that were pasted into it.
 */
type Fact = 'draft' | 'run' | 'driving' | 'links';

const facts = new Map<Fact, string>();

/** Where storage is blocked, even naming `sessionStorage` throws. Facts then last as long as the page. */
export function recall(fact: Fact): string | undefined {
  try {
    return (facts.get(fact) ?? sessionStorage.getItem(`reins-${fact}`)) || undefined;
  } catch {
    return undefined;
  }
}

export function remember(fact: Fact, id = ''): void {
  if (facts.get(fact) === id) return;
  facts.set(fact, id);
  try {
    sessionStorage.setItem(`reins-${fact}`, id);
  } catch {
    // The draft cannot be saved either, and the page says so.
  }
}

/** Has the browser ask before the page is closed or reloaded, while `isCalling` says that a real call would be cut off. */
export function warnBeforeLeaving(isCalling: () => boolean): void {
  // The build runs this too, and has no window.
  globalThis.addEventListener?.('beforeunload', (event) => {
    if (isCalling()) event.preventDefault();
  });
}
