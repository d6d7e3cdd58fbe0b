import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useRef } from 'react';

const ROW_GUESS_PX = 72;

export function useVirtualList(count: number, paddingEnd = 0) {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_GUESS_PX,
    overscan: 3,
    paddingEnd,
    useFlushSync: false,
  });
  return { scroller, list };
}

interface Props<Item> extends Omit<ComponentProps<'section'>, 'children'>, ReturnType<typeof useVirtualList> {
  items: readonly Item[];
  rowClassName: string;
  footer?: ReactNode;
  children(item: Item, index: number): ReactNode;
}

/** A list of any length, of which only the rows in view are drawn. */
export function VirtualList<Item>({ scroller, list, items, rowClassName, footer, children, ...section }: Props<Item>) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section ref={scroller} tabIndex={0} {...section}>
      <ol className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          return (
            item && (
              <li
                key={index}
                data-index={index}
                ref={list.measureElement}
                aria-posinset={index + 1}
                aria-setsize={items.length}
                className={`absolute inset-x-0 ${rowClassName}`}
                style={{ top: start }}
              >
                {children(item, index)}
              </li>
            )
          );
        })}
      </ol>
      {footer}
    </section>
  );
}
