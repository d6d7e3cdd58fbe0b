import clsx from 'clsx';
import { useEffect } from 'react';
import { formatCount } from '@/lib/core/format';
import type { ComparedStep, Difference, StepPair } from '@/lib/run/compare';
import { ACTION_LOOKS, guardTitle } from '../playground/guards/guard-words';
import { Badge } from '../ui/tones';
import { useVirtualList, VirtualList } from '../ui/virtual-list';

const DIFFERENCES: Record<Difference, string> = {
  calls: 'the model did something else',
  results: 'the same call had another result',
  reply: 'the answer is another',
  guards: 'the guards acted otherwise',
  extra: 'only one run has this step',
};

function Step({ step, side, differs }: { step?: ComparedStep; side: string; differs: boolean }) {
  if (!step)
    return <p className="grid place-items-center rounded-lg border border-dashed text-muted">No step in {side}</p>;
  return (
    <div className={clsx('flex flex-col gap-0.5 rounded-lg border px-2 py-1.5', differs && 'border-gold')}>
      <p className="text-muted">
        <span className="sr-only">Run {side}, </span>Step {formatCount(step.step)}
        {differs && ' · differs'}
      </p>
      <p className="line-clamp-5 empty:hidden">{step.text}</p>
      {step.calls.map(({ tool, input, outcome, result, replaced }, index) => (
        <div key={index} className="font-mono">
          <code className="line-clamp-4">
            <span className="font-semibold">{tool}</span>({input})
          </code>
          {outcome && (
            <p className={clsx('line-clamp-4', outcome === 'ok' ? 'text-muted' : 'text-red')}>
              {outcome === 'ok' ? '→' : '✕'} {result} {replaced && <Badge tone="violet">replaced</Badge>}
            </p>
          )}
        </div>
      ))}
      {step.moreCalls > 0 && <p className="text-muted">…and {formatCount(step.moreCalls)} more calls</p>}
      {step.fired.map(({ guard, action }) => (
        <Badge key={guard + action} tone={ACTION_LOOKS[action].tone} className="max-w-full self-start truncate">
          {guardTitle(guard)} · {ACTION_LOOKS[action].verb}
        </Badge>
      ))}
    </div>
  );
}

export function AlignedSteps({ pairs }: { pairs: readonly StepPair[] }) {
  const first = pairs.findIndex(({ differs }) => differs);
  const { scroller, list } = useVirtualList(pairs.length);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new pair of runs is scrolled afresh
  useEffect(() => list.scrollToIndex(Math.max(0, first), { align: 'center' }), [pairs, list.scrollRect?.height]);
  return (
    <VirtualList
      scroller={scroller}
      list={list}
      items={pairs}
      aria-label="Steps side by side"
      className="min-h-40 shrink! overflow-y-auto text-xs/5 wrap-anywhere"
      rowClassName="grid grid-cols-2 gap-x-2 gap-y-1 pb-2"
    >
      {({ left, right, differs }, index) => (
        <>
          {differs && index === first && (
            <p className="col-span-2 rounded-lg bg-amber-soft px-2 py-1 font-semibold text-amber">
              First difference: {DIFFERENCES[differs]}
            </p>
          )}
          <Step step={left} side="A" differs={!!differs} />
          <Step step={right} side="B" differs={!!differs} />
        </>
      )}
    </VirtualList>
  );
}
