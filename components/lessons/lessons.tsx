import clsx from 'clsx';
import { useEffect } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { followRun } from '@/lib/page/store/lessons/mark';
import { usePage } from '@/lib/page/store/page';
import { Panes, PaneTabs } from '../playground/playground';
import { LessonList } from './lesson-list';
import { LessonPanel } from './lesson-panel';
import { MarkBanner, SolvedBar } from './mark';
import { useAttempt } from './use-attempt';

function Solving({ draft }: { draft: AttemptDraft }) {
  const pane = usePage((state) => state.pane);
  const yamlOpen = useDraft((state) => state.yamlOpen);
  useEffect(followRun, []);
  return (
    <>
      {/* Where four columns do not fit, the lesson stands above the set-up. */}
      <main
        className={clsx(
          'grid min-h-0 grow lg:grid-flow-col lg:grid-rows-[3fr_2fr] lg:grid-cols-[21rem_1fr_19rem] lg:*:nth-[n+3]:row-span-2 min-[85rem]:*:row-span-2',
          yamlOpen
            ? 'min-[85rem]:grid-cols-[18rem_30%_1fr_18rem]'
            : 'min-[85rem]:grid-cols-[clamp(19rem,22%,26rem)_clamp(16rem,18%,22rem)_1fr_clamp(19rem,21%,26rem)]',
        )}
      >
        <section
          aria-label="Lesson"
          className={clsx(
            'relative min-h-0 min-w-0 overflow-y-auto bg-panel lg:border-r lg:border-b',
            pane !== 'lesson' && 'max-lg:hidden',
          )}
        >
          <LessonPanel draft={draft} />
        </section>
        <Panes underVerdict={<MarkBanner />} />
      </main>
      <div className="lg:hidden">
        <div aria-live="polite" className="bg-green-soft">
          {pane !== 'run' && <SolvedBar />}
        </div>
        <PaneTabs panes={['lesson', 'setup', 'run', 'guards']} />
      </div>
    </>
  );
}

export default function Lessons() {
  const wanted = usePage(({ lesson }) => lesson);
  const draft = useAttempt();
  if (!wanted) return <LessonList />;
  return draft?.id === wanted && <Solving key={wanted} draft={draft} />;
}
