import clsx from 'clsx';
import { CircleCheck, Lightbulb, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { clip } from '@/lib/core/format';
import { valueAt } from '@/lib/core/paths';
import { dottedPath, type Fix, fixedValue, type LintFinding } from '@/lib/lint/finding';
import { useDraft } from '@/lib/page/store/draft';
import { adjustFix, applyFix, findingKey, tryAsVariant } from '@/lib/page/store/lint';
import { ProblemText } from '../forms/problem-text';
import { Button, TextButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/field';
import { TextArea, TextInput } from '../ui/inputs';
import { useFindings } from './lint-line';

const CONTEXT = 160;
const PAGE = 20;
const BOX = 'rounded-lg bg-sunken px-2.5 py-1.5 whitespace-pre-line wrap-anywhere';

const endOf = (text: string) => (text.length > CONTEXT ? `…${text.slice(-CONTEXT)}` : text);

function Before({ fix: { head, old, tail } }: { fix: Fix }) {
  return (
    <p className={clsx(BOX, 'text-muted')}>
      {endOf(head)}
      {old && <del className="bg-red-soft text-red">{clip(old, CONTEXT * 4)}</del>}
      {clip(tail, CONTEXT)}
      {!head && !old && <i>not given</i>}
    </p>
  );
}

function After({ fix, onWords }: { fix: Fix; onWords(words: string): void }) {
  const { kind, head, words, tail } = fix;
  if (kind === 'choice') return <p className={BOX}>{words}</p>;
  const Input = kind === 'number' ? TextInput : TextArea;
  return (
    <div className="flex min-w-0 flex-col gap-1 wrap-anywhere">
      <p className="px-2.5 text-muted empty:hidden">{endOf(head)}</p>
      <Input
        aria-label="The words of the fix"
        className="bg-green-soft!"
        placeholder={kind === 'number' ? 'The most that one call needs' : 'Your words'}
        value={words}
        onChange={onWords}
      />
      <p className="px-2.5 text-muted empty:hidden">{clip(tail, CONTEXT)}</p>
    </div>
  );
}

function FixForm({ finding, suggested }: { finding: LintFinding; suggested: Fix }) {
  const adjusted = useDraft(({ draft }) => draft?.fixWords?.[findingKey(finding)]);
  // A fix is made from the scenario as it was inspected, and would write over any later change.
  const isCurrent = useDraft(({ draft, inspected }) => draft?.input === inspected);
  const inLesson = useDraft(({ locks }) => !!locks);
  const fix = { ...suggested, words: adjusted ?? suggested.words };
  const isWhole = fixedValue(fix) !== undefined;
  return (
    <>
      <div className="mt-2 grid grid-cols-[2.75rem_minmax(0,1fr)] items-baseline gap-2">
        <span className="text-xs font-medium">Before</span>
        <Before fix={fix} />
        <span className="text-xs font-medium">After</span>
        <After fix={fix} onWords={(words) => adjustFix(finding, words)} />
      </div>
      {!isWhole && adjusted && (
        <ErrorText>{fix.kind === 'number' ? 'Type a number.' : 'Type the words to use.'}</ErrorText>
      )}
      <div className="mt-2.5 flex flex-wrap justify-end gap-1.5">
        {!inLesson && (
          <Button small disabled={!isWhole || !isCurrent} onClick={() => tryAsVariant(finding, fix)}>
            Try as a variant
          </Button>
        )}
        <Button small look="primary" disabled={!isWhole || !isCurrent} onClick={() => applyFix(finding, fix)}>
          Apply
        </Button>
      </div>
    </>
  );
}

function Finding({ finding }: { finding: LintFinding }) {
  const { level, summary, why, blank, fix = blank } = finding;
  const Icon = level === 'warning' ? TriangleAlert : Lightbulb;
  return (
    <li aria-label={summary} className="py-4">
      <h3
        className={clsx('flex items-center gap-1.5 font-semibold wrap-anywhere', level === 'warning' && 'text-amber')}
      >
        <Icon aria-hidden className="size-4 shrink-0" />
        {summary}
      </h3>
      <p className="wrap-anywhere text-muted">{why}</p>
      {fix ? (
        <FixForm finding={finding} suggested={fix} />
      ) : (
        <code className="text-xs wrap-anywhere text-muted">{dottedPath(finding)}</code>
      )}
    </li>
  );
}

export function LintDialog({ tool }: { tool?: number }) {
  const findings = useFindings(tool);
  const name = useDraft(({ draft }) =>
    tool === undefined ? 'the system prompt' : valueAt(draft?.input, ['tools', tool, 'name']),
  );
  const problem = useDraft(({ inspection }) => inspection?.problems[0]);
  const [shown, setShown] = useState(PAGE);
  return (
    <Dialog title={`Improve ${name}`} lead="Some fixes are ready to apply. For the others, type the missing words.">
      {problem && (
        <ErrorText>
          <ProblemText problems={[problem]} />
        </ErrorText>
      )}
      {!problem && findings.length === 0 && (
        <p role="status" className="flex items-center gap-1.5 text-green">
          <CircleCheck aria-hidden className="size-4" /> Nothing more to suggest.
        </p>
      )}
      <ul className="-my-4 divide-y empty:hidden">
        {findings.slice(0, shown).map((finding) => (
          <Finding key={findingKey(finding)} finding={finding} />
        ))}
      </ul>
      {findings.length > shown && <TextButton onClick={() => setShown(shown + PAGE)}>Show more</TextButton>}
    </Dialog>
  );
}
