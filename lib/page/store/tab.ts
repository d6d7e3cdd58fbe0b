/**
 * What one tab remembers over a reload, so that it never opens another tab's work: its draft, the run on its
 * screen, the run that it last set going, and the links that were sent to a class and came back.
 */
type Key = 'draft' | 'run' | 'driving' | 'sent' | 'links';

const values = new Map<Key, string>();

/** Where storage is blocked, even naming `sessionStorage` throws. Values then last as long as the page. */
export function recall(key: Key): string | undefined {
  try {
    return (values.get(key) ?? sessionStorage.getItem(`reins-${key}`)) || undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, id = ''): void {
  if (values.get(key) === id) return;
  values.set(key, id);
  try {
    sessionStorage.setItem(`reins-${key}`, id);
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
