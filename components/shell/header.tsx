import { Share2 } from 'lucide-react';
import type { MouseEvent } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import { HOME, openDialog, screenAddress, showScreen, TUNE_SCREEN } from '@/lib/page/store/page';
import { Button } from '../ui/button';
import { ScenarioMenu } from './scenario-menu';
import { SCREENS, useScreen } from './screens';
import { YamlToggle } from './yaml-toggle';

export const BAR = 'flex shrink-0 items-center gap-2 border-b bg-panel px-3 sm:px-4';

function SaveState() {
  const unsaved = useDraft((state) => state.unsaved);
  return unsaved ? null : <p className="text-xs whitespace-nowrap text-muted max-lg:hidden">Saved in this browser</p>;
}

function Unsaved() {
  const unsaved = useDraft((state) => state.unsaved);
  if (!unsaved) return null;
  return (
    <p role="alert" className="bg-red-soft px-4 py-2 text-red">
      <strong>Your changes are not saved.</strong> {unsaved} Use Share to keep a link or a file.
    </p>
  );
}

function ScreenLinks() {
  const current = useScreen().id;
  function follow(event: MouseEvent, id: string): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    showScreen(id);
  }
  return (
    <nav aria-label="Screens" className="flex gap-0.5 max-md:ml-auto md:mr-2">
      {SCREENS.map(({ id, title }) => (
        <a
          key={id}
          href={screenAddress(id)}
          aria-current={id === current ? 'page' : undefined}
          onClick={(event) => follow(event, id)}
          className="flex h-8 items-center rounded-lg px-2 text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink sm:px-3"
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

function ScenarioBar() {
  return (
    <div className="flex min-w-0 grow items-center gap-2 max-md:basis-full md:basis-0">
      <ScenarioMenu />
      <SaveState />
      <span className="grow" />
      <YamlToggle />
      <Button look="primary" icon={Share2} className="max-sm:px-2" onClick={() => openDialog({ is: 'share' })}>
        <span className="max-sm:sr-only">Share</span>
      </Button>
    </div>
  );
}

export function Header({ isOpen }: { isOpen: boolean }) {
  const { id } = useScreen();
  return (
    <header className="shrink-0">
      <div className={`${BAR} min-h-13 flex-wrap py-2`}>
        <h1 className="text-lg font-bold tracking-tight sm:mr-3">Reins</h1>
        {isOpen && <ScreenLinks />}
        {isOpen && [HOME, TUNE_SCREEN].includes(id) && <ScenarioBar />}
      </div>
      <Unsaved />
    </header>
  );
}
