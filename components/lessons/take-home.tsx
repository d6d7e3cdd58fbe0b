import { ArrowRight, ChevronUp, RotateCcw } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { create } from 'zustand';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { CopyButton } from '../ui/copy-button';
import { Prose, Section } from '../ui/field';
import { Segments } from '../ui/segments';

type LessonText = NonNullable<ScenarioInput['lesson']>;

function Picture({ boxes, again }: NonNullable<LessonText['picture']>) {
  return (
    <figure className="mt-1 rounded-xl bg-canvas p-3 text-center wrap-anywhere">
      <div className="flex items-center gap-1 max-sm:flex-col">
        {boxes.map((box, index) => (
          <Fragment key={index}>
            {index > 0 && <ArrowRight aria-hidden className="size-4 shrink-0 text-muted max-sm:rotate-90" />}
            <p className="grid flex-1 place-items-center self-stretch rounded-lg border bg-panel p-2 font-medium">
              {box}
            </p>
          </Fragment>
        ))}
      </div>
      {again && (
        <figcaption className="relative mt-2 flex items-center justify-center gap-1.5 rounded-b-xl border-red pb-1 text-red sm:mx-[12%] sm:border-x-2 sm:border-b-2">
          <ChevronUp aria-hidden className="absolute -top-2.5 -left-[11px] size-5 max-sm:hidden" />
          <RotateCcw aria-hidden className="size-4 shrink-0 sm:hidden" />
          {again}
        </figcaption>
      )}
    </figure>
  );
}

function Passage({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  if (!text && !children) return null;
  return (
    <Section title={title}>
      <p className="leading-relaxed whitespace-pre-line wrap-anywhere empty:hidden">
        <Prose text={text ?? ''} />
      </p>
      {children}
    </Section>
  );
}

const LANGUAGES = [
  ['code', 'TypeScript'],
  ['python', 'Python'],
] as const;

/** The choice lasts from one lesson to the next. */
const useLanguage = create<'code' | 'python'>(() => 'code');

function Code({ lesson }: { lesson: LessonText }) {
  const language = useLanguage();
  const code = lesson[language] ?? lesson.code ?? lesson.python;
  if (!code) return null;
  return (
    <Section title="In your own agent" aside={<CopyButton small text={code} what="the code" />}>
      {lesson.code && lesson.python && (
        <Segments
          label="Language"
          value={language}
          choices={LANGUAGES}
          onChange={(next) => useLanguage.setState(next)}
        />
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0} className="overflow-x-auto rounded-lg bg-canvas p-3 font-mono text-xs/5 sm:whitespace-pre-wrap">
        {code}
      </pre>
    </Section>
  );
}

/** What a solved lesson teaches. */
export function TakeHome({ lesson }: { lesson: LessonText }) {
  return (
    <>
      <Passage title="Why it happens" text={lesson.why}>
        {lesson.picture && <Picture {...lesson.picture} />}
      </Passage>
      <div className="grid gap-5 empty:hidden sm:grid-cols-2">
        <Passage title="What the fix costs" text={lesson.cost} />
        <Passage title="When the fix goes wrong" text={lesson.misfires} />
      </div>
      <Code lesson={lesson} />
    </>
  );
}
