import { ChevronDown } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import { importFile, openBlank, openExample } from '@/lib/page/store/documents';
import { useDraft } from '@/lib/page/store/draft';
import { tryOrReport } from '@/lib/page/store/notices';
import { catalog, openDialog, present } from '@/lib/page/store/page';
import { Button, chooseFile } from '../ui/button';
import { Fold } from '../ui/fold';

const FIRST_EXAMPLES = 4;

export const UNTITLED = 'Untitled scenario';

export const useScenarioName = () => useDraft(({ draft }) => (draft ? draft.input.name || UNTITLED : ''));

export function ScenarioMenu() {
  const name = useScenarioName();
  const isLesson = useDraft(({ draft }) => !!draft?.input.lesson);
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const item = (label: ReactNode, take: () => void, key?: string) => (
    <li key={key}>
      <button
        type="button"
        popoverTarget={id}
        popoverTargetAction="hide"
        onClick={take}
        className="w-full rounded-md px-2.5 py-1.5 text-left hover:bg-sunken"
      >
        {label}
      </button>
    </li>
  );
  const examples = catalog().lessons.map((lesson) => item(lesson.name, () => openExample(lesson.id), lesson.id));
  function place(button: HTMLElement): void {
    const { left, bottom } = button.getBoundingClientRect();
    Object.assign(menu.current?.style ?? {}, { top: `${bottom + 4}px`, left: `min(${left}px, 100vw - 20.5rem)` });
  }
  return (
    <>
      <Button popoverTarget={id} className="min-w-0 shrink!" onClick={(event) => place(event.currentTarget)}>
        <span className="sr-only">Scenario: </span>
        <span className="max-w-80 truncate">{name}</span>
        <ChevronDown aria-hidden className="size-3.5 shrink-0 text-muted" />
      </Button>
      <div
        ref={menu}
        id={id}
        popover="auto"
        className="max-h-[80dvh] w-80 rounded-xl border bg-panel p-1.5 text-ink shadow-xl"
      >
        <ul>
          {item('New scenario', () => tryOrReport(openBlank))}
          {item('Rename…', () => openDialog({ is: 'part', path: ['name'], title: 'Rename this scenario' }))}
          {item('Your scenarios and runs…', () => openDialog({ is: 'library' }))}
          {item('Import a scenario or a run…', () => chooseFile(importFile))}
          {item(isLesson ? 'Edit its lesson…' : 'Make this a lesson…', () =>
            openDialog({ is: 'lesson', view: 'make' }),
          )}
          {item('Present', () => present(true))}
        </ul>
        <p className="mt-1.5 border-t px-2.5 pt-2.5 pb-1 text-xs font-semibold text-muted">
          Examples, with the default guards
        </p>
        <ul>{examples.slice(0, FIRST_EXAMPLES)}</ul>
        <div className="*:gap-0 [&_[aria-expanded]]:px-2">
          <Fold title={`${examples.length - FIRST_EXAMPLES} more examples`}>
            <ul>{examples.slice(FIRST_EXAMPLES)}</ul>
          </Fold>
        </div>
      </div>
    </>
  );
}
