import { ChevronDown } from 'lucide-react';
import { useProblem } from '@/components/forms/use-problem';
import { ErrorText, Section } from '@/components/ui/field';
import { LockMark } from '@/components/ui/lock';
import { modelName } from '@/lib/models/browser/catalog';
import { MOCK_DEFAULTS } from '@/lib/models/mock/vocabulary';
import { useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';
import { isInBrowser } from '@/lib/scenario/real-parts';
import { hostLabelOf } from './model-input';

export function ModelCard() {
  const model = useDraft(({ draft }) => draft?.input.model) ?? {};
  const problem = useProblem(['model'], true);
  const { provider = 'mock', behaviour, pricedAs, rules, id } = { ...MOCK_DEFAULTS, ...model };
  const locked = useLocked(['model']);
  const isMock = provider === 'mock';
  const inBrowser = isInBrowser(model);
  const realAside = inBrowser ? 'real, in this browser, and free' : 'real: each step is billed';
  const name = id && inBrowser ? modelName(id) : id;
  return (
    <Section title="Model" aside={isMock ? 'a simulation, no key needed' : realAside}>
      <button
        type="button"
        aria-haspopup="dialog"
        disabled={locked}
        onClick={() => openDialog({ is: 'model' })}
        className="@container flex h-9 items-center gap-1.5 rounded-lg border px-2.5 text-left enabled:hover:border-edge disabled:bg-canvas"
      >
        <span className="sr-only">Change the model:</span>
        <span className="max-w-[70%] shrink-0 truncate">
          {isMock ? `Mock · ${rules ? 'own rules' : behaviour}` : name || 'No model chosen'}
        </span>
        <span className="ml-auto shrink-[9] truncate text-xs text-muted @max-[14rem]:invisible">
          {isMock || inBrowser ? `priced as ${pricedAs}` : hostLabelOf(model)}
        </span>
        {locked ? <LockMark /> : <ChevronDown aria-hidden className="size-3.5 shrink-0 text-muted" />}
      </button>
      {problem && <ErrorText>{problem}</ErrorText>}
    </Section>
  );
}
