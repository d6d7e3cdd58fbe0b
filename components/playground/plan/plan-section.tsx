import { useState } from 'react';
import { Button, TextButton } from '@/components/ui/button';
import { Hint, Section } from '@/components/ui/field';
import { formatCount } from '@/lib/core/format';
import { withValueAt } from '@/lib/core/paths';
import { rearranged } from '@/lib/models/mock/plan/notation';
import type { DraftStep, PlanStep } from '@/lib/models/mock/schema';
import { currentDraft, edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import { toolsOf } from '../setup/tool-entry';
import { PlanRow } from './plan-row';
import { StepForm, type ToolChoice } from './step-form';

/** A long plan is shown this many steps at a time. */
const PAGE = 12;

const AGENT_PARAMETERS = { properties: { task: { type: 'string' } }, required: ['task'] };

/** Undefined goes back to the draft. `undo` is offered when a plan that was there is lost. */
function setPlan(plan: PlanStep[] | undefined, undo?: string): void {
  const { model = {} } = currentDraft().input;
  const { plan: old, planFor, ...rest } = model;
  edit(['model'], plan ? { ...rest, plan } : rest);
  if (old && undo) {
    const restore = () => edit(['model'], { ...currentDraft().input.model, plan: old, ...(planFor && { planFor }) });
    announce(undo, { label: 'Undo', run: restore });
  }
}

export default function PlanSection() {
  const input = useDraft(({ draft }) => draft?.input);
  const preview = useDraft(({ inspection }) => inspection?.plan);
  const locked = useLocked(['model', 'plan']);
  const [open, setOpen] = useState<number>();
  const [shown, setShown] = useState(PAGE);
  if (!input) return null;
  if (input.stages?.length) return <Hint text="The mock drafts a plan for each stage, from the stage's own task." />;

  // The preview lags behind typing, so a plan that is surely in force is read from the scenario itself.
  const { plan: written, planFor } = input.model ?? {};
  const own = Array.isArray(written) && planFor === undefined ? written : undefined;
  const steps: DraftStep[] | undefined = own ?? preview?.steps;
  if (!steps) return null;
  const isDraft = !own && !!preview?.isDraft;
  const tools: ToolChoice[] = [
    ...toolsOf(input),
    ...(input.agents ?? []).map(({ name }) => ({ name, parameters: AGENT_PARAMETERS })),
  ].filter(({ name }) => input.mainTools?.includes(name) ?? true);
  if (isDraft && tools.length === 0) return <Hint text="Attach a tool, and the mock plans its calls from the task." />;

  function change(next: DraftStep[], opened: number | undefined): void {
    const plan = next.map((step) => withValueAt(step, ['doubt'], undefined));
    setPlan(plan, isDraft ? 'This plan replaces the one for the earlier task.' : undefined);
    setOpen(opened);
  }
  const order = steps.map((_, at) => at);
  const add = () => {
    change([...steps, { tool: tools[0]?.name }], steps.length);
    setShown(Math.max(shown, steps.length + 1));
  };

  return (
    <Section title="The mock's plan" aside={isDraft ? 'drafted from the task' : own && 'your own'}>
      <ol className="divide-y rounded-lg border px-2 empty:hidden">
        {steps.slice(0, shown).map((step, at) => (
          <PlanRow
            key={at}
            step={step}
            number={at + 1}
            isOffered={tools.some(({ name }) => name === step.tool)}
            isOpen={at === open}
            onToggle={locked || tools.length === 0 ? undefined : () => setOpen(at === open ? undefined : at)}
          >
            <StepForm
              step={step}
              number={at + 1}
              count={steps.length}
              tools={tools}
              onChange={(next) => change(steps.with(at, next), at)}
              onMove={(to) => change(rearranged(steps, order.toSpliced(at, 1).toSpliced(to, 0, at)), to)}
              onRemove={() => change(rearranged(steps, order.toSpliced(at, 1)), undefined)}
            />
          </PlanRow>
        ))}
      </ol>
      <div className="flex flex-wrap items-center gap-x-3 text-xs empty:hidden">
        {steps.length > shown && (
          <Button small onClick={() => setShown(shown * 5)}>
            Show more of {formatCount(steps.length)} steps
          </Button>
        )}
        {!locked && tools.length > 0 && <TextButton onClick={add}>Add a step</TextButton>}
        {!locked && own && (
          <TextButton onClick={() => setPlan(undefined, 'The plan is drafted from the task again.')}>
            Draft it from the task again
          </TextButton>
        )}
      </div>
      {!locked && own && <Hint text="Your own plan stays as it is when the task changes." />}
    </Section>
  );
}
