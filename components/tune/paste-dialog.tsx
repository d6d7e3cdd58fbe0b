import { Upload } from 'lucide-react';
import { useState } from 'react';
import { errorMessage } from '@/lib/core/errors';
import { formatCount, plural } from '@/lib/core/format';
import { asText, type Json } from '@/lib/core/json';
import { currentDraft, edit, updateDraft, useDraft } from '@/lib/page/store/draft';
import { closeDialog } from '@/lib/page/store/page';
import { tuner } from '@/lib/page/store/tune';
import type { Case } from '@/lib/scenario/experiment-schema';
import type { Meaning, TableChoices, TablePreview } from '@/lib/tune/cases-table';
import type { Layout } from '@/lib/tune/parse-table';
import { useNames } from '../forms/use-names';
import { Button, FileButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Section } from '../ui/field';
import { Select, TextArea } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { CaseBadges } from './case-list';

const PREVIEWED = 5;

const LAYOUTS: [Layout, string][] = [
  ['headed', 'A table with headings'],
  ['bare', 'A table with no headings'],
  ['lines', 'One task on each line'],
];

function Columns({ preview, onChoose }: { preview: TablePreview; onChoose(index: number, meaning: Meaning): void }) {
  const { columns, meanings } = preview;
  const unknown = columns.filter(({ meaning }) => !meaning).length;
  return (
    <Section title="What is each column?" aside={unknown > 0 && `${formatCount(unknown)} left to choose`}>
      <ul className="divide-y rounded-lg border">
        {columns.map(({ index, title, sample, meaning }) => (
          <li key={index} className="grid items-center gap-x-4 gap-y-1 px-3 py-1.5 sm:grid-cols-[1fr_15rem]">
            <div className="min-w-0">
              <p className="truncate font-medium">{title}</p>
              <p className="truncate text-xs text-muted">{sample}</p>
            </div>
            <Select
              aria-label={`What “${title}” is`}
              aria-invalid={!meaning}
              value={meaning ?? ''}
              choices={meaning ? meanings : [['', 'Choose…'], ...meanings]}
              onChange={(chosen) => onChoose(index, chosen as Meaning)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function describeExpectation(expect: Case['expect'] = {}): string {
  const shown = (value: unknown) => ([value].flat() as Json[]).map(asText).join(', ');
  return Object.entries(expect)
    .map(([key, value]) => `${key}: ${shown(value)}`)
    .join(' · ');
}

function FirstCases({ cases }: { cases: Case[] }) {
  return (
    <Section title="The cases, as they were read">
      <ol className="divide-y rounded-lg border">
        {cases.slice(0, PREVIEWED).map(({ task, expect, tags, holdout }, index) => (
          <li key={index} className="flex flex-wrap justify-between gap-x-4 px-3 py-1.5 wrap-anywhere">
            <span className="line-clamp-2">{task}</span>
            <span className="flex flex-wrap items-center gap-1 text-xs text-muted">
              {describeExpectation(expect)}
              <CaseBadges tags={tags} holdout={holdout} />
            </span>
          </li>
        ))}
        {cases.length > PREVIEWED && (
          <li className="px-3 py-1.5 text-muted">and {formatCount(cases.length - PREVIEWED)} more</li>
        )}
      </ol>
    </Section>
  );
}

const firstLine = (text: string) => text.trimStart().split('\n', 1)[0];

export function PasteDialog() {
  const text = useDraft(({ draft }) => draft?.pastedCases ?? '');
  const tools = useNames({ names: 'tool' }, []);
  const [choices, setChoices] = useState<TableChoices>({});
  const [fileError, setFileError] = useState<string>();
  const { value: preview, error } = useAsync(
    async () => (text.trim() ? (await tuner()).previewCases(text, tools, choices) : undefined),
    [text, tools, choices],
  );
  const { cases, notes = [] } = preview ?? {};
  function setText(pastedCases: string): void {
    setFileError(undefined);
    // What was said of one table's columns does not hold for another's.
    if (firstLine(pastedCases) !== firstLine(text)) setChoices({});
    updateDraft({ pastedCases: pastedCases || undefined });
  }
  async function readFile(file: File): Promise<void> {
    try {
      setText(await (await tuner()).textOf(file));
    } catch (fault) {
      setFileError(errorMessage(fault));
    }
  }
  function choose(index: number, meaning: Meaning): void {
    setChoices({ ...choices, meanings: { ...choices.meanings, [index]: meaning } });
  }
  function add(): void {
    edit(['cases'], [...(currentDraft().input.cases ?? []), ...(cases ?? [])]);
    setText('');
    closeDialog();
  }
  const footer = (
    <>
      <FileButton icon={Upload} accept=".csv,.tsv,.txt,.json,.jsonl,.md" className="mr-auto" onFile={readFile}>
        Open a file
      </FileButton>
      <Button look="primary" disabled={!cases} onClick={add}>
        Add {cases ? plural(cases.length, 'case') : 'cases'}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title="Paste cases"
      lead="Cells from a spreadsheet, CSV, JSON, or one task on each line."
      footer={footer}
    >
      <Field label="Cases" error={fileError ?? error ?? preview?.problem}>
        {(control) => (
          <TextArea
            code
            data-autofocus
            className="min-h-32"
            placeholder={`task, calls, tags\nWhere is order A-17?, ${tools[0] ?? 'get_order'}, easy`}
            value={text}
            onChange={setText}
            {...control}
          />
        )}
      </Field>
      {preview?.layout && (
        <Field label="Read it as" className="sm:w-60">
          {(control) => (
            <Select
              value={preview.layout ?? ''}
              choices={LAYOUTS}
              onChange={(layout) => setChoices({ layout: layout as Layout })}
              {...control}
            />
          )}
        </Field>
      )}
      {preview && preview.layout !== 'lines' && preview.columns.length > 0 && (
        <Columns preview={preview} onChoose={choose} />
      )}
      {notes.length > 0 && <Callout tone="amber">{notes.join(' ')}</Callout>}
      {cases && <FirstCases cases={cases} />}
    </Dialog>
  );
}
