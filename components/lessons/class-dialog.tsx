import { Download, ExternalLink } from 'lucide-react';
import { useState } from 'react';
import { formatCount, plural } from '@/lib/core/format';
import { download } from '@/lib/page/store/downloads';
import { engine } from '@/lib/page/store/engine';
import { isKnownLesson } from '@/lib/page/store/lessons/attempts';
import { tryOrReport } from '@/lib/page/store/notices';
import { recall, remember } from '@/lib/page/store/tab';
import type { MarkedLink } from '@/lib/page/worker/class-marks';
import { Button } from '../ui/button';
import { Dialog, DoneButton } from '../ui/dialog';
import { Field, Section } from '../ui/field';
import { TextArea } from '../ui/inputs';
import { Badge } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { UNKNOWN_LESSON } from './checks';

type Work = MarkedLink & { isKnown: boolean };

const OUTCOME_TONES = { solved: 'green', 'not solved': 'amber', 'not marked': 'red' } as const;

async function markAll(text: string): Promise<Work[]> {
  const marked = await engine().markLinks(text);
  const isKnown = async ({ set }: MarkedLink) => !!set && (await isKnownLesson(set.base, set.lesson));
  return Promise.all(marked.map(async (link) => ({ ...link, isKnown: await isKnown(link) })));
}

function WorkRow({ work: { label, fragment, outcome, why, changes, set, isKnown } }: { work: Work }) {
  return (
    <li className="flex flex-col gap-0.5 px-3 py-2 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2">
        {set ? (
          <a
            href={fragment}
            target="_blank"
            className="flex items-center gap-1 font-semibold hover:underline"
            rel="noopener"
          >
            {label}
            <ExternalLink aria-label="opens their work in a new tab" className="size-3 shrink-0 text-blue" />
          </a>
        ) : (
          <strong>{label}</strong>
        )}
        <span className="grow text-xs text-muted">{set?.base.name}</span>
        <Badge tone={OUTCOME_TONES[outcome]}>{outcome}</Badge>
      </p>
      {why && <p className="line-clamp-2 text-xs">{why}</p>}
      {set && <p className="line-clamp-2 text-xs text-muted">{changes.join(' · ') || 'Nothing was changed.'}</p>}
      {set && !isKnown && <p className="text-xs text-amber">{UNKNOWN_LESSON}</p>}
    </li>
  );
}

export function ClassDialog() {
  const [text, setText] = useState(recall('links') ?? '');
  const { value, error } = useAsync(async () => ({ text, works: await markAll(text) }), [text]);
  const { works = [] } = value ?? {};
  const isMarked = value?.text === text;
  const solved = works.filter(({ outcome }) => outcome === 'solved').length;
  const tally =
    works.length > 0 ? `${formatCount(solved)} of ${plural(works.length, 'link')} solved` : 'No Reins link is in it.';
  function type(next: string): void {
    remember('links', next);
    setText(next);
  }
  const footer = (
    <>
      <Button
        icon={Download}
        disabled={!isMarked || works.length === 0}
        onClick={() => tryOrReport(async () => download('marks.csv', await engine().marksCsv(works)))}
      >
        Export CSV
      </Button>
      <DoneButton />
    </>
  );
  return (
    <Dialog wide title="Mark a class" lead="Each link is run and marked afresh, in this browser." footer={footer}>
      <Field
        label="The links that came back"
        hint="From a chat, a mail or a spreadsheet. What stands before a link on its line is taken as its sender."
        error={error}
      >
        {(control) => (
          <TextArea code data-autofocus wrap="off" className="h-28" value={text} onChange={type} {...control} />
        )}
      </Field>
      {text.trim() && !error && (
        <Section title="Marks" aside={<span role="status">{isMarked ? tally : 'Marking…'}</span>}>
          <ul className="divide-y rounded-lg border empty:hidden">
            {works.map((work, index) => (
              <WorkRow key={index} work={work} />
            ))}
          </ul>
        </Section>
      )}
    </Dialog>
  );
}
