import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { formatCount, plural } from '@/lib/core/format';
import { useTune } from '@/lib/page/store/tune';
import type { Mistake } from '@/lib/tune/mistakes';
import type { Findings } from '@/lib/tune/report';
import { TextButton } from '../ui/button';
import { Prose, Section } from '../ui/field';
import { Segments } from '../ui/segments';
import { Badge } from '../ui/tones';
import { usePaged } from './paged';

const PAGE = 5;
const FIRST_CASES = 2;

function MistakeRow({ mistake, variant }: { mistake: Mistake; variant: number }) {
  const { title, detail, runs, cases } = mistake;
  const [count, setCount] = useState(FIRST_CASES);
  return (
    <li className="grid grid-cols-[4rem_1fr] items-baseline gap-x-2 px-3 py-2.5">
      <Badge tone="red" className="justify-self-start tabular-nums">
        {plural(runs, 'run')}
      </Badge>
      <div className="flex min-w-0 flex-col items-start gap-0.5">
        <h3 className="line-clamp-3 font-semibold wrap-anywhere">
          <Prose text={title} />
        </h3>
        {detail && <p className="line-clamp-2 text-xs wrap-anywhere text-muted">{detail}</p>}
        {cases.slice(0, count).map(({ index, name }) => (
          <button
            key={index}
            type="button"
            onClick={() => useTune.setState({ cell: { variant, case: index } })}
            className="flex min-h-6 max-w-full items-center text-blue hover:underline"
          >
            <span className="truncate">{name}</span>
            <ChevronRight aria-hidden className="size-3.5 shrink-0" />
          </button>
        ))}
        {cases.length > count && (
          <TextButton className="min-h-6 text-xs" onClick={() => setCount(count + 20)}>
            {plural(cases.length - count, 'more case')}
          </TextButton>
        )}
      </div>
    </li>
  );
}

/** The failed runs of one variant at a time, by their cause. */
export function Mistakes({ variants }: Findings) {
  const [chosen, setChosen] = useState<string>();
  const failing = variants.findIndex(({ mistakes }) => mistakes.length > 0);
  const variant = Number(chosen ?? failing);
  const mistakes = variants[variant]?.mistakes ?? [];
  const { shown, pager } = usePaged(mistakes, PAGE, 'causes');
  if (failing < 0) return null;
  const choices = variants.map(
    ({ name, runs, passed, errors }, index) =>
      [String(index), `${name}: ${formatCount(runs - passed - errors)} failed`] as const,
  );
  return (
    <Section title="What went wrong" aside="open a case to read its run">
      {variants.length > 1 && (
        <Segments
          label="Failed runs of"
          className="flex-wrap *:max-w-full *:truncate"
          value={String(variant)}
          choices={choices}
          onChange={setChosen}
        />
      )}
      <ul className="divide-y rounded-xl border bg-panel">
        {shown.map((mistake) => (
          <MistakeRow key={`${variant} ${mistake.title}`} mistake={mistake} variant={variant} />
        ))}
        {mistakes.length === 0 && <li className="px-3 py-2.5 text-muted">No run of this variant failed.</li>}
      </ul>
      {pager}
    </Section>
  );
}
