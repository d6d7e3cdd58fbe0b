import clsx from 'clsx';
import { lazy, type ReactNode, Suspense } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import { type Pane, showPane, useIsFirstLook, usePage } from '@/lib/page/store/page';
import { ReadinessLine } from '../readiness/readiness-line';
import { Boundary } from '../shell/boundary';
import { PaneBar } from '../ui/pane-bar';
import { CostChart } from './cost/cost-chart';
import { CostFigure, CostTotal } from './cost/cost-figure';
import { SpendLine } from './cost/spend-line';
import { Effects } from './guards/effects';
import { GuardList } from './guards/guard-list';
import { RunPanel } from './run/run-panel';
import { SetupPanel } from './setup/setup-panel';

const YamlPanel = lazy(async () => ({ default: (await import('./setup/yaml-panel')).YamlPanel }));
const StoryAndGoal = lazy(async () => ({ default: (await import('../lessons/story')).StoryAndGoal }));

export function PaneTabs({ panes }: { panes: Pane[] }) {
  const shown = usePage(({ pane }) => (panes.includes(pane) ? pane : 'run'));
  const labels = {
    lesson: 'Lesson',
    setup: 'Set-up',
    run: 'Run',
    guards: (
      <>
        Guards · <CostTotal />
      </>
    ),
  };
  return <PaneBar panes={panes.map((pane) => [pane, labels[pane]])} shown={shown} onShow={showPane} />;
}

function CostAndGuards({ compact }: { compact?: boolean }) {
  // In a lesson, the list of gaps would give the answer away.
  const isLesson = useDraft(({ draft }) => !!draft?.attempt);
  const isFirstLook = useIsFirstLook();
  return (
    <div className="flex flex-col gap-4 p-4">
      <div className="flex flex-col gap-1">
        <CostFigure />
        <CostChart />
        <SpendLine />
      </div>
      <GuardList compact={compact} />
      {!isFirstLook && <Effects />}
      {!compact && !isLesson && !isFirstLook && <ReadinessLine />}
    </div>
  );
}

/** The set-up, the run and the guards, for a grid to place. */
export function Panes({ underVerdict }: { underVerdict?: ReactNode }) {
  const shown = usePage(({ pane }) => pane);
  const yamlOpen = useDraft((state) => state.yamlOpen);
  const pane = (name: Pane) => clsx('relative min-h-0 min-w-0', name !== shown && 'max-lg:hidden');
  return (
    <>
      <section
        aria-label="Set-up"
        className={clsx(pane('setup'), 'bg-panel lg:border-r', !yamlOpen && 'overflow-y-auto')}
      >
        <Boundary subject={yamlOpen}>{yamlOpen ? <YamlPanel /> : <SetupPanel />}</Boundary>
      </section>
      <section aria-label="The run" className={pane('run')}>
        <RunPanel underVerdict={underVerdict} />
      </section>
      <section aria-label="Cost and guards" className={clsx(pane('guards'), 'overflow-y-auto bg-panel lg:border-l')}>
        <CostAndGuards />
      </section>
    </>
  );
}

export function Playground() {
  const draftId = useDraft(({ draft }) => draft?.id);
  const showsGuards = usePage(({ pane }) => pane === 'guards');
  const yamlOpen = useDraft((state) => state.yamlOpen);
  return (
    <>
      <main
        key={draftId}
        className={clsx(
          'grid min-h-0 grow',
          yamlOpen
            ? [
                'lg:grid-cols-2 lg:grid-rows-[1fr_auto] lg:*:first:row-span-2 xl:grid-cols-[31%_1fr_20rem]',
                showsGuards ? 'lg:max-xl:*:nth-2:hidden' : 'lg:max-xl:*:nth-3:hidden',
              ]
            : 'lg:grid-cols-[clamp(18rem,23%,26rem)_1fr_clamp(20rem,24.5%,28rem)]',
        )}
      >
        <Panes />
        {/* Where YAML leaves room for one more pane only, the run and the guards take turns. */}
        {yamlOpen && (
          <div className="max-lg:hidden xl:hidden">
            <PaneTabs panes={['run', 'guards']} />
          </div>
        )}
      </main>
      <div className="lg:hidden">
        <PaneTabs panes={['setup', 'run', 'guards']} />
      </div>
    </>
  );
}

/** For slides and course pages: the run and its limits, without the set-up. */
export function EmbeddedPlayground() {
  const isLesson = useDraft(({ draft }) => !!draft?.input.lesson);
  const shown = usePage(({ pane }) => pane);
  const pane = (name: Pane) => clsx('relative min-h-0 min-w-0', name !== shown && 'max-md:hidden');
  return (
    <>
      <main className="grid min-h-0 grow md:grid-cols-[1fr_19rem]">
        <section aria-label="The run" className={pane('run')}>
          <RunPanel compact underVerdict={<Suspense>{isLesson && <StoryAndGoal />}</Suspense>} />
        </section>
        <section aria-label="Cost and guards" className={clsx(pane('guards'), 'overflow-y-auto bg-panel md:border-l')}>
          <CostAndGuards compact />
        </section>
      </main>
      <div className="md:hidden">
        <PaneTabs panes={['run', 'guards']} />
      </div>
    </>
  );
}
