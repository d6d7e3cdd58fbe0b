/** Has the browser ask before the page is closed or reloaded, while `isCalling` says that a real call would be cut off. */
export function warnBeforeLeaving(isCalling: () => boolean): void {
  // The build runs this too, and has no window.
  globalThis.addEventListener?.('beforeunload', (event) => {
    if (isCalling()) event.preventDefault();
  });
}
