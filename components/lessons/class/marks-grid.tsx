import clsx from 'clsx';
import { Flag } from 'lucide-react';
import { useState } from 'react';
import type { ClassMarks, HandBack, Work } from '@/lib/lessons/class/marks';
import { describeAnswer, QUESTION_TITLES, summariseLessons } from '@/lib/lessons/class/report';
import { engine } from '@/lib/page/store/engine';
import { changeInWords } from '@/lib/scenario/edits/diff';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { TONES, type Tone } from '../../ui/tones';
import { useAsync } from '../../ui/use-async';

const OUTCOME_TONES: Record<Work['outcome'], Tone> = {
  solved: 'green',
  'not solved': 'amber',
  'not started': 'grey',
  'sent again': 'grey',
  'not marked': 'red',
  copy: 'red',
};

function Details({ work, base }: { work: Work; base?: ScenarioInput }) {
  const { why, flags, changes, answers, reason, input } = work;
  const fragment = useAsync(() => engine().linkTo({ input, base }), [input, base]).value;
  const details = [
    ['Why', why],
    ['Check', flags.join('\n')],
    ['Changes', changes.map(changeInWords).join('\n') || 'None'],
    ...answers.map((answer) => [QUESTION_TITLES[answer.name], describeAnswer(answer)]),
    ['Reasoning', reason],
  ].filter(([, text]) => text);
  return (
    <div className="sticky left-0 flex max-w-[100cqw] flex-col items-start gap-1 bg-canvas p-3 text-xs">
      <dl className="flex flex-col gap-1">
        {details.map(([title, text]) => (
          <div key={title} className="flex gap-2">
            <dt className="w-20 shrink-0 text-muted">{title}</dt>
            <dd className="whitespace-pre-line wrap-anywhere">{text}</dd>
          </div>
        ))}
      </dl>
      {/* With an opener, the new tab inherits the link that the teacher sent. */}
      {fragment && changes.length > 0 && (
        <a href={`#${fragment}`} target="_blank" rel="noopener opener" className="py-1 text-blue underline">
          Open their work in a new tab
        </a>
      )}
    </div>
  );
}

function Row({ handBack, lessons }: { handBack: HandBack; lessons: ScenarioInput[] }) {
  const { learner, sentBy, fragment, problems, works } = handBack;
  const [shown, setShown] = useState(-1);
  const open = works[shown];
  const hasWork = works.some(Boolean);
  const problem = <span className={clsx('text-xs', fragment ? 'text-red' : 'text-muted')}>{problems.join(' ')}</span>;
  return (
    <tbody className="border-t">
      <tr>
        <th
          scope="row"
          className={clsx(
            'sticky left-0 min-w-28 bg-panel px-3 py-1 text-left wrap-anywhere',
            !fragment && 'text-muted',
          )}
        >
          <span className="font-medium">{learner}</span>
          {sentBy && <span className="block text-xs font-normal text-muted">{sentBy}</span>}
        </th>
        {!hasWork && (
          <td colSpan={lessons.length || 1} className="p-1 wrap-anywhere">
            {problem}
          </td>
        )}
        {hasWork &&
          works.map((work, column) => (
            <td key={column} className="p-1">
              {work && (
                <button
                  type="button"
                  aria-expanded={column === shown}
                  onClick={() => setShown(column === shown ? -1 : column)}
                  className={clsx(
                    'flex h-7 w-full items-center justify-center gap-1 rounded-md px-2 text-xs font-medium whitespace-nowrap hover:ring-1 aria-expanded:ring-2',
                    TONES[OUTCOME_TONES[work.outcome]],
                  )}
                >
                  {work.outcome}
                  {work.flags.length > 0 && <Flag aria-label="to check" className="size-3 fill-current text-red" />}
                </button>
              )}
            </td>
          ))}
      </tr>
      {hasWork && (open || problems.length > 0) && (
        <tr>
          <td colSpan={lessons.length + 1} className="p-0">
            {problems.length > 0 && <p className="px-3 pb-1 wrap-anywhere">{problem}</p>}
            {open && <Details work={open} base={lessons[shown]} />}
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** Learners by lessons. Lines with no link come last, since most are only the words of a mail. */
export function MarksGrid({ marks }: { marks: ClassMarks }) {
  const rows = marks.handBacks.toSorted((one, other) => Number(!one.fragment) - Number(!other.fragment));
  return (
    <div className="@container overflow-x-auto rounded-lg border">
      <table className="w-full">
        <thead>
          <tr className="align-bottom text-xs">
            <th className="sticky left-0 bg-panel px-3 py-2 text-left font-normal text-muted">
              Press a mark to see the work.
            </th>
            {summariseLessons(marks).map(({ name, solved, of }, column) => (
              <th key={column} className="w-28 px-1 py-2 font-semibold">
                <span className="line-clamp-3 wrap-anywhere">
                  {column + 1}. {name}
                </span>
                <span className="font-normal whitespace-nowrap text-muted">
                  {solved} of {of} solved
                </span>
              </th>
            ))}
          </tr>
        </thead>
        {rows.map((handBack, index) => (
          <Row key={index} handBack={handBack} lessons={marks.lessons} />
        ))}
      </table>
    </div>
  );
}
