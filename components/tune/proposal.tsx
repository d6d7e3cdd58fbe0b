import { diffWords } from 'diff';
import { Check, Plus } from 'lucide-react';
import { useMemo } from 'react';
import { isSameJson } from '@/lib/core/json';
import { useDraft } from '@/lib/page/store/draft';
import { useTune } from '@/lib/page/store/tune';
import { addVariant } from '@/lib/page/store/variants';
import type { Variant } from '@/lib/scenario/experiment-schema';
import type { Proposal } from '@/lib/tune/propose/outcome';
import { Button } from '../ui/button';
import { Section } from '../ui/field';
import { Badge } from '../ui/tones';
import { Scores } from './scores';

/** Past this many changed words, a text is shown as replaced whole. */
const MOST_EDITS = 600;
/** The characters of unchanged text that stay on each side of a change. */
const CONTEXT = 100;

function shorten(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length < 3 * CONTEXT) return text;
  const start = isFirst ? '' : text.slice(0, CONTEXT).replace(/\s\S*$/, '');
  const end = isLast ? '' : text.slice(-CONTEXT).replace(/^\S*\s/, '');
  return `${start} … ${end}`;
}

function Change({ path, before, after }: Proposal['changes'][number]) {
  const parts = useMemo(
    () =>
      diffWords(before, after, { maxEditLength: MOST_EDITS }) ?? [
        { value: before, added: false, removed: true },
        { value: after, added: true, removed: false },
      ],
    [before, after],
  );
  return (
    <div className="rounded-lg border px-3 py-2 wrap-anywhere">
      <code className="text-xs text-muted">{path}</code>
      <p className="whitespace-pre-wrap">
        {parts.map(({ value, added, removed }, index) => {
          if (!added && !removed) return shorten(value, index === 0, index === parts.length - 1);
          const Mark = added ? 'ins' : 'del';
          return (
            <Mark key={index} className={added ? 'bg-green-soft text-green no-underline' : 'mr-1 bg-red-soft text-red'}>
              {value}
            </Mark>
          );
        })}
      </p>
    </div>
  );
}

function AddVariant({ variant: { name, set = {} }, isProven }: { variant: Variant; isProven: boolean }) {
  const isAdded = useDraft(({ draft }) => draft?.input.variants?.some((each) => isSameJson(each.set, set)));
  function add(): void {
    addVariant(name, set);
    useTune.setState({ part: 'variants', pane: 'design' });
  }
  return (
    <Button
      look={isProven && !isAdded ? 'primary' : undefined}
      icon={isAdded ? Check : Plus}
      disabled={isAdded}
      className="self-start"
      onClick={add}
    >
      {isAdded ? 'Added as a variant' : 'Add it as a variant'}
    </Button>
  );
}

/** What a search for better wording has found so far. */
export function ProposalOutcome({ proposal, isRunning }: { proposal: Proposal; isRunning: boolean }) {
  const { verdict, variant, changes, rounds, heldOut, note } = proposal;
  return (
    <>
      {note && (isRunning || verdict !== 'unfinished') && <p>{note}</p>}
      {heldOut && (
        <Section title="On the held-out cases" aside="which the proposer never saw">
          <Scores scores={heldOut} judges />
        </Section>
      )}
      {variant && (
        <Section title={heldOut ? 'The new wording' : 'The best wording so far'}>
          {changes.map((change) => (
            <Change key={change.path} {...change} />
          ))}
          {!isRunning && <AddVariant variant={variant} isProven={verdict === 'better'} />}
        </Section>
      )}
      {rounds.length > 0 && (
        <Section title="Rewrites" aside="tried on the other cases">
          <ol className="flex flex-col gap-1.5">
            {rounds.map(({ number, isKept, result }) => (
              <li key={number} className="flex items-baseline gap-2 wrap-anywhere">
                <span className="shrink-0 text-muted tabular-nums">Round {number}</span>
                <Badge tone={isKept ? 'green' : 'grey'}>{isKept ? 'kept' : 'dropped'}</Badge>
                {result}
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
