import clsx from 'clsx';
import { useEffect } from 'react';
import { useDraft } from '@/lib/page/store/draft';
import type { AttemptDraft } from '@/lib/page/store/lessons/attempts';
import { followRun } from '@/lib/page/store/lessons/mark';
import { usePage } from '@/lib/page/store/page';
import { Panes, PaneTabs } from '../playground/playground';
import { Assignment } from './class/assignment';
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
      {/* Where four columns do not fit, the set-up stands above the guards. */}
      <main
        className={clsx(
          'grid min-h-0 grow lg:grid-flow-col lg:grid-cols-[19rem_1fr_20rem] lg:grid-rows-2 lg:*:odd:row-span-2 lg:*:even:order-1',
          yamlOpen
            ? 'min-[85rem]:grid-cols-[18rem_30%_1fr_18rem] min-[85rem]:*:row-span-2 min-[85rem]:*:order-none!'
            : 'xl:grid-cols-[clamp(19rem,23%,26rem)_clamp(15rem,18%,22rem)_1fr_clamp(18rem,21%,26rem)] xl:*:row-span-2 xl:*:order-none!',
        )}
      >
        <section
          aria-label="Lesson"
          className={clsx(
            'relative min-h-0 min-w-0 overflow-y-auto bg-panel lg:border-r',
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
  if (draft?.attempt.assignment?.id === wanted) return <Assignment first={draft} />;
  return draft?.id === wanted && <Solving key={wanted} draft={draft} />;
}
