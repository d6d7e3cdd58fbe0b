import type { ReactNode } from 'react';

interface PaneBarProps<Pane extends string> {
  panes: readonly (readonly [Pane, ReactNode])[];
  shown: Pane;
  onShow(pane: NoInfer<Pane>): void;
}

/** Where a screen's panes do not fit side by side, this stands at its foot and chooses between them. */
export function PaneBar<Pane extends string>({ panes, shown, onShow }: PaneBarProps<Pane>) {
  return (
    <nav aria-label="Panes" className="flex border-t bg-panel">
      {panes.map(([pane, label]) => (
        <button
          key={pane}
          type="button"
          aria-pressed={pane === shown}
          onClick={() => onShow(pane)}
          className="-mt-px h-11 flex-auto border-t-2 border-transparent whitespace-nowrap text-muted tabular-nums -outline-offset-2 aria-pressed:border-ink aria-pressed:font-semibold aria-pressed:text-ink"
        >
          <span className="sr-only">Show </span>
          {label}
        </button>
      ))}
    </nav>
  );
}
