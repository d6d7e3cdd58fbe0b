import { ClipboardPaste, History, SlidersHorizontal, Sparkles } from 'lucide-react';
import { plural } from '@/lib/core/format';
import { addCaseOfRun } from '@/lib/page/store/cases';
import { edit, useDraft } from '@/lib/page/store/draft';
import { offerDrafts } from '@/lib/page/store/draft-cases';
import { tryOrReport } from '@/lib/page/store/notices';
import { openDialog } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import type { Case } from '@/lib/scenario/experiment-schema';
import type { Problem } from '@/lib/scenario/validation/problems';
import { AddButton, RemoveButton } from '../forms/schema-form';
import { useNames } from '../forms/use-names';
import { Button, IconButton, TextButton } from '../ui/button';
import { Section } from '../ui/field';
import { Select, TextArea } from '../ui/inputs';
import { Badge } from '../ui/tones';
import { DraftOffer } from './draft-offer';
import { usePaged } from './paged';
import { ProblemsAt } from './variant-list';

const PAGE = 10;
const NO_CASES: Case[] = [];

export function CaseBadges({ tags = [], holdout }: Case) {
  return (
    <>
      {tags.map((tag, at) => (
        <Badge key={at} tone="blue" className="max-w-40 truncate">
          {tag}
        </Badge>
      ))}
      {holdout && <Badge tone="violet">held out</Badge>}
    </>
  );
}

function CaseCard({ given, index, problems }: { given: Case; index: number; problems: Problem[] }) {
  const { task = '', expect: { calls = [], ...others } = {} } = given;
  const ownTask = useDraft(({ draft }) => draft?.input.task);
  const tools = useNames({ names: 'tool' }, []);
  const called = calls.join(', then ');
  const choices = [...new Set([...tools, called || []].flat())].map((tool) => [tool, `Must run ${tool}`] as const);
  const more = Object.keys(others).length;
  return (
    <fieldset aria-label={`Case ${index + 1}`} className="flex min-w-0 flex-col gap-1 rounded-lg border p-2.5">
      <TextArea
        aria-label="Task"
        placeholder={ownTask}
        value={task}
        onChange={(next) => edit(['cases', index, 'task'], next || undefined)}
      />
      <div className="flex items-start">
        <div className="flex min-w-0 grow flex-wrap items-center gap-1">
          <Select
            aria-label="The tool that must run"
            value={called}
            choices={[['', 'Any tool'], ...choices]}
            onChange={(tool) => edit(['cases', index, 'expect', 'calls'], tool ? [tool] : undefined)}
            look="field-sizing-content h-7 rounded-lg bg-sunken pl-2 text-xs"
          />
          {more > 0 && <Badge tone="grey">+ {plural(more, 'expectation')}</Badge>}
          {given.user && <Badge tone="grey">conversation</Badge>}
          <CaseBadges {...given} />
        </div>
        <IconButton
          small
          label={`Expectations and tags of case ${index + 1}`}
          icon={SlidersHorizontal}
          onClick={() => openDialog({ is: 'tune', view: 'case', index })}
        />
        <RemoveButton what={`case ${index + 1}`} path={['cases', index]} />
      </div>
      <ProblemsAt problems={problems} list="cases" index={index} />
    </fieldset>
  );
}

export function CaseList({ problems }: { problems: Problem[] }) {
  const cases = useDraft(({ draft }) => draft?.input.cases) ?? NO_CASES;
  const shared = useDraft(({ draft }) => Object.keys(draft?.input.expect ?? {}).length);
  const endedRun = useRun(({ summary }) => summary?.end && summary.id);
  const showNew = () => show(cases.length);
  const { shown, from, pager, show } = usePaged(cases, PAGE, 'cases');
  function add(): void {
    edit(['cases', cases.length], {});
    showNew();
  }
  return (
    <Section title="Cases" aside="every variant gets every task">
      {shown.map((given, at) => (
        <CaseCard key={from + at} given={given} index={from + at} problems={problems} />
      ))}
      {cases.length === 0 && <p className="text-muted">With no cases, the scenario's own task is the only one.</p>}
      <div className="sticky -bottom-4 flex flex-col gap-1.5 bg-panel py-2">
        {pager}
        <div className="flex flex-wrap gap-1.5">
          <AddButton onClick={add}>Add a case</AddButton>
          <Button small icon={ClipboardPaste} onClick={() => openDialog({ is: 'tune', view: 'paste' })}>
            Paste a table
          </Button>
          <Button small icon={Sparkles} onClick={offerDrafts}>
            Draft cases
          </Button>
          {endedRun && (
            <Button small icon={History} onClick={() => tryOrReport(() => addCaseOfRun(endedRun)).then(showNew)}>
              From the last run
            </Button>
          )}
        </div>
        <DraftOffer onDrafted={showNew} />
      </div>
      <p className="text-xs text-muted">
        {shared > 0
          ? `Every case also has the scenario's ${plural(shared, 'expectation')}. `
          : 'A case that expects nothing passes if it is answered. '}
        <TextButton onClick={() => openDialog({ is: 'part', path: ['expect'] })}>Set what all cases expect</TextButton>
      </p>
      <TextButton className="self-start text-xs" onClick={() => openDialog({ is: 'part', path: ['supportModel'] })}>
        Choose the model that plays users, judges and drafts
      </TextButton>
    </Section>
  );
}
