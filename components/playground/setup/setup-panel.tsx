import { Lock, Plus } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useProblem } from '@/components/forms/use-problem';
import { LintCount, LintLine } from '@/components/lint/lint-line';
import { Button, TextButton } from '@/components/ui/button';
import { Field, Section } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { TextArea } from '@/components/ui/inputs';
import { plural } from '@/lib/core/format';
import { edit, useDraft, useLocked, useValue } from '@/lib/page/store/draft';
import { endFirstLook, openDialog, useIsFirstLook } from '@/lib/page/store/page';
import { ModelCard } from '../model/model-card';
import { PromptNote } from '../plan/prompt-note';
import { ToolCard } from './tool-card';
import { toolsOf } from './tool-entry';

const MoreSettings = lazy(() => import('./more-settings'));
const PlanSection = lazy(() => import('../plan/plan-section'));
const TeamCards = lazy(() => import('./team-cards'));

function Prompt({ part, label, placeholder }: { part: 'system' | 'task'; label: string; placeholder: string }) {
  const text = String(useValue([part]) ?? '');
  const tokens = useDraft(({ inspection }) => inspection?.tokens?.[part]);
  const isFirstLook = useIsFirstLook();
  return (
    <Field
      label={label}
      aside={
        <span className="flex items-center gap-1">
          {part === 'system' && <LintCount />}
          {tokens !== undefined && !isFirstLook && plural(tokens, 'token')}
        </span>
      }
      error={useProblem([part])}
      locked={useLocked([part])}
    >
      {(control) => (
        <TextArea
          className="min-h-14"
          value={text}
          placeholder={placeholder}
          onChange={(next) => edit([part], next)}
          {...control}
        />
      )}
    </Field>
  );
}

function Tools() {
  const input = useDraft(({ draft }) => draft?.input);
  const tokens = useDraft(({ inspection }) => inspection?.tokens?.tools);
  const locked = useLocked(['tools']);
  const size = !!tokens && `${plural(tokens, 'token')} on every call`;
  return (
    <Section title="Tools" aside={useIsFirstLook() ? 'and what each one can change' : size}>
      <ul className="flex flex-col gap-1.5 empty:hidden">
        {input && toolsOf(input).map((tool, index) => <ToolCard key={index} tool={tool} index={index} />)}
      </ul>
      <Button
        icon={locked ? Lock : Plus}
        disabled={locked}
        className="border-dashed border-edge/55"
        onClick={() => openDialog({ is: 'attach' })}
      >
        Attach a tool
      </Button>
    </Section>
  );
}

function TaskAndTools({ afterTask }: { afterTask?: ReactNode }) {
  return (
    <>
      <Prompt part="task" label="Task" placeholder="What the user asks for" />
      {afterTask}
      <Tools />
    </>
  );
}

/** What the model is given. Tune shows it too. */
export function PromptAndTools({ afterTask }: { afterTask?: ReactNode }) {
  const inspectedId = useDraft(({ draft, inspection }) => inspection && draft?.id);
  return (
    <>
      <div className="flex flex-col">
        <Prompt part="system" label="System prompt" placeholder="Who the agent is, and how it should work" />
        <LintLine />
        {inspectedId && <PromptNote key={inspectedId} />}
      </div>
      <TaskAndTools afterTask={afterTask} />
    </>
  );
}

export function SetupPanel() {
  const isMock = (useValue(['model', 'provider']) ?? 'mock') === 'mock';
  const hasTeam = useDraft(({ draft }) => !!(draft?.input.agents || draft?.input.stages || draft?.input.mainTools));
  const isFirstLook = useIsFirstLook();
  const isEdited = useDraft(({ draft }) => !!draft?.edited);
  // A lesson hides a locked plan, which a learner would take for a prediction of the run.
  const isPlanLocked = useLocked(['model', 'plan']);
  const plan = <Suspense>{isMock && !isPlanLocked && <PlanSection />}</Suspense>;
  if (isFirstLook)
    return (
      <div className="flex flex-col gap-4 p-4">
        <TaskAndTools afterTask={isEdited && plan} />
        <TextButton onClick={endFirstLook}>Show the model and all settings</TextButton>
      </div>
    );
  return (
    <div className="flex flex-col gap-4 p-4">
      <ModelCard />
      <PromptAndTools afterTask={plan} />
      <Suspense>{hasTeam && <TeamCards />}</Suspense>
      <Fold title="More settings">
        <Suspense>
          <MoreSettings />
        </Suspense>
      </Fold>
    </div>
  );
}
