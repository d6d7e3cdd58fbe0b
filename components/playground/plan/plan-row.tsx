import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { TextButton } from '@/components/ui/button';
import { describeArguments } from '@/lib/models/mock/plan/notation';
import type { DraftStep } from '@/lib/models/mock/schema';
import { DOUBTS } from '@/lib/models/mock/vocabulary';
import { openDialog } from '@/lib/page/store/page';

interface PlanRowProps {
  step: DraftStep;
  number: number;
  isOffered: boolean;
  isOpen: boolean;
  /** Left out, the step cannot be edited. */
  onToggle?(): void;
  /** Its form. */
  children: ReactNode;
}

function InWords({ step }: { step: DraftStep }) {
  if (!step.tool) {
    return (
      <span className="line-clamp-3">
        <span className="font-medium text-amber">Not understood:</span> “{step.for}”
      </span>
    );
  }
  return (
    <span className="line-clamp-3">
      <code className="font-semibold">{step.tool}</code> <span className="text-muted">{describeArguments(step)}</span>
    </span>
  );
}

export function PlanRow({ step, number, isOffered, isOpen, onToggle, children }: PlanRowProps) {
  const line = (
    <>
      <span className="min-w-3 shrink-0 text-muted tabular-nums">
        <span className="sr-only">Planned call </span>
        {number}
      </span>
      <span className="min-w-0 grow wrap-anywhere">
        <InWords step={step} />
      </span>
    </>
  );
  return (
    <li className="text-xs">
      {onToggle ? (
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="group flex w-full gap-1.5 py-1.5 text-left"
        >
          {line}
          <ChevronRight aria-hidden className="mt-px size-3.5 shrink-0 text-muted group-aria-expanded:rotate-90" />
        </button>
      ) : (
        <p className="flex gap-1.5 py-1.5">{line}</p>
      )}
      {step.tool && !isOffered && <p className="pb-1.5 pl-4.5 text-amber">The agent has no tool of this name.</p>}
      {!step.tool && !isOpen && (
        <div className="pb-1 pl-4.5">
          <p className="text-muted">
            {step.doubt && DOUBTS[step.doubt]} The mock will skip it, and change nothing after it.
          </p>
          <p className="flex flex-wrap gap-x-3">
            {onToggle && <TextButton onClick={onToggle}>Fill it in</TextButton>}
            <TextButton onClick={() => openDialog({ is: 'model', wantsReal: true })}>Use a real model</TextButton>
          </p>
        </div>
      )}
      {isOpen && onToggle && children}
    </li>
  );
}
