import { DOUBLE_CLICK_MS } from '../ui/use-settled';

const CONTROLS = 'button, a, label, select, summary, [type=checkbox], [type=radio], [type=range]';

/** The styles let the pointer through a control that has this attribute. */
const HELD = 'data-held';

const nameOf = (control: Element) => control.ariaLabel ?? control.textContent;

/** Returns a function that tells whether the control now does something else than when it was pressed. */
function watchForNewAction(control: Element): () => boolean {
  const name = nameOf(control);
  const sizes = new Map<Element, number>();
  for (let holder = control.parentElement; holder; holder = holder.parentElement)
    sizes.set(holder, holder.childElementCount);
  // When a list loses a row, the same "Remove" button may now belong to the next one.
  return () => nameOf(control) !== name || [...sizes].some(([holder, size]) => holder.childElementCount < size);
}

/** For the length of a double-click, holds back each control that takes the place of the one that was pressed. */
function blockReplacements(pressed: Element, { detail, clientX, clientY }: MouseEvent): void {
  const isByKey = detail === 0;
  const hasChanged = watchForNewAction(pressed);
  const held = new Set<Element>();
  let focused = pressed;
  function hold(): void {
    // A dialog that closes hands the focus back to a control of the page.
    if (!focused.isConnected) focused = document.activeElement ?? document.body;
    for (const element of isByKey ? [focused] : document.elementsFromPoint(clientX, clientY)) {
      const control = element.closest(CONTROLS);
      if (!control || (control.contains(pressed) && !hasChanged())) continue;
      control.toggleAttribute(HELD, true);
      held.add(control);
    }
  }
  // Closing a menu does not trigger the observer, so the controls under it are blocked right away.
  hold();
  const observer = new MutationObserver(hold);
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['class', 'open'],
  });
  setTimeout(() => {
    observer.disconnect();
    for (const control of held) control.removeAttribute(HELD);
  }, DOUBLE_CLICK_MS);
}

const controlOf = ({ target }: Event) => (target instanceof Element ? target.closest(CONTROLS) : null);

function onClick(event: MouseEvent): void {
  const control = controlOf(event);
  if (!control) return;
  if (!control.hasAttribute(HELD)) blockReplacements(control, event);
  else {
    event.preventDefault();
    event.stopPropagation();
  }
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && controlOf(event)) event.preventDefault();
}

/**
 * A double-click, a second Enter or a key that is held down never presses a control that the first press brought up.
 * One that stays as it was, such as Step, can be pressed as fast as one likes. Returns a way to stop.
 */
export function ignoreDoublePresses(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener('click', onClick, options);
  addEventListener('keydown', onKeyDown, options);
  return () => listening.abort();
}
