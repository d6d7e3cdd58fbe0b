import { type ComponentProps, type RefObject, useLayoutEffect, useRef } from 'react';

/** Within this of the end, the reader is taken to be following the run. */
const NEAR_END_PX = 80;
const UP_KEYS = ['ArrowUp', 'PageUp', 'Home'];

/** Keeps a growing list at its end, until the reader leaves it, and again once they are back. */
export function useFollowing(scroller: RefObject<HTMLElement | null>, height: number, isLive: boolean) {
  const follows = useRef(isLive);
  const last = useRef({ scrollTop: 0, scrollHeight: 0 });

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whenever the list or its window changes size
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    // An observer reports once at the start too, before the next paint.
    const observer = new ResizeObserver(() => {
      if (!follows.current) return;
      element.scrollTop = element.scrollHeight;
      last.current = { scrollTop: element.scrollTop, scrollHeight: element.scrollHeight };
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [height]);

  function leave(): void {
    follows.current = false;
  }

  function leaveIf(wants: boolean): void {
    if (wants && scroller.current?.scrollTop) leave();
  }

  function noteScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    const [moved, grown] = [scrollTop - last.current.scrollTop, scrollHeight - last.current.scrollHeight];
    if (isAtEnd && (moved > 0 || grown < 0)) follows.current = isLive;
    // A list that changes size moves by itself.
    else leaveIf(!isAtEnd && moved < 0 && grown === 0);
    last.current = { scrollTop, scrollHeight };
  }

  // Wheel and key events are used too, since a fast run would scroll back down before a scroll event came.
  const handlers = {
    onWheel: ({ deltaY }) => leaveIf(deltaY < 0),
    onKeyDown: ({ key }) => leaveIf(UP_KEYS.includes(key)),
    onTouchMove: () => leaveIf(true),
    onPointerDown: ({ target, currentTarget }) => leaveIf(target === currentTarget),
    onScroll: ({ currentTarget }) => noteScroll(currentTarget),
  } satisfies ComponentProps<'section'>;
  return { leave, handlers };
}
