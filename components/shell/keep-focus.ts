/** Focuses what is not a control, so that Tab goes on from there and a second Enter presses nothing. */
function focusContainer(place: HTMLElement): boolean {
  const isFocusable = place.hasAttribute('tabindex');
  const release = () => {
    if (!isFocusable) place.removeAttribute('tabindex');
    delete place.dataset.parked;
  };
  if (!isFocusable) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  if (document.activeElement !== place) {
    release();
    return false;
  }
  place.dataset.parked = '';
  place.addEventListener('blur', release, { once: true });
  return true;
}

/** When the focused control is removed, hidden or disabled, focus stays with what held it. Returns a way to stop. */
export function keepFocus(): () => void {
  // The focused element and what holds it, noted beforehand because a removed element has no parents.
  let trail: HTMLElement[] = [];
  let isDue = false;

  function recover(): void {
    isDue = false;
    const [lost, ...holders] = trail;
    if (!lost || document.activeElement !== document.body || !document.hasFocus()) return;
    if (lost.checkVisibility() && !lost.matches(':disabled, [inert] *')) return;
    [...holders, ...document.querySelectorAll('main')].some(focusContainer);
  }

  function note(event: Event): void {
    const path = event.type === 'focusin' ? event.composedPath() : [];
    trail = path.filter((each) => each instanceof HTMLElement).filter((each) => each.closest('main, header, dialog'));
  }

  const observer = new MutationObserver(() => {
    if (isDue || trail.length === 0) return;
    isDue = true;
    // The browser takes focus from a hidden or disabled control at the end of the next frame.
    requestAnimationFrame(() => setTimeout(recover));
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['class', 'disabled', 'inert'] });
  const listening = new AbortController();
  for (const type of ['focusin', 'pointerdown']) addEventListener(type, note, { signal: listening.signal });
  return () => {
    observer.disconnect();
    listening.abort();
  };
}
