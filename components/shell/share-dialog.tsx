import { Download } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '@/lib/core/format';
import { downloadRun, downloadScenario } from '@/lib/page/store/downloads';
import { guardsDiffer, requireFinished, useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { screenAddress, TUNE_SCREEN, usePage } from '@/lib/page/store/page';
import { useRun } from '@/lib/page/store/run';
import { differsBeyondGuards } from '@/lib/scenario/edits/changes';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { ErrorText, Field, Section } from '../ui/field';
import { Checkbox, TextInput } from '../ui/inputs';
import { Callout } from '../ui/tones';
import { useAsync } from '../ui/use-async';
import { LimitsSection } from './limits-section';

/** Some mail and chat programs cut a link that is longer. */
const LONG_LINK = 2000;

function Copyable({ label, text, aside }: { label: string; text: string; aside?: string }) {
  return (
    <Field label={label} aside={aside}>
      {(control) => (
        <div className="flex gap-2">
          <TextInput
            readOnly
            className="grow font-mono text-xs"
            value={text}
            onChange={() => {}}
            onFocus={(event) => event.target.select()}
            {...control}
          />
          <CopyButton text={text} />
        </div>
      )}
    </Field>
  );
}

export function LinkField({ label, link }: { label: string; link: string }) {
  return (
    <>
      <Copyable label={label} text={link} aside={`${formatCount(link.length)} characters`} />
      {link.length > LONG_LINK && <Callout tone="amber">Some programs cut a link this long. A file is safer.</Callout>}
    </>
  );
}

export function EmbedField({ link, height }: { link: string; height: number }) {
  const html = `<iframe src="${link}" title="Reins" width="100%" height="${height}" allow="clipboard-write"></iframe>`;
  return <Copyable label="HTML to embed" text={html} />;
}

export function ShareDialog() {
  const draft = useDraft((state) => state.draft);
  const runId = useRun(({ summary }) => summary?.id);
  const ranInput = useRun((state) => state.ranInput);
  const isInTune = usePage(({ screen }) => screen === TUNE_SCREEN);
  const [withRun, setWithRun] = useState(false);
  const [embed, setEmbed] = useState(false);
  const { value: fragment, error } = useAsync(async () => {
    if (!draft) return undefined;
    requireFinished(draft, 'to get a link');
    const source = { input: draft.input, lesson: draft.lesson };
    return withRun && runId ? engine().linkToRun(runId, source) : engine().linkTo(source);
  }, [draft?.input, withRun, runId]);
  if (!draft) return null;
  const isEdited = ranInput && (differsBeyondGuards(draft.input, ranInput) || guardsDiffer(draft.input, ranInput));
  // A run is seen in the Playground, wherever it was shared from.
  const query = isInTune && !withRun ? screenAddress(TUNE_SCREEN) : '';
  const link = fragment && `${location.origin}${location.pathname}${embed ? '?embed' : query}#${fragment}`;
  return (
    <Dialog title="Share" lead="The link holds the whole scenario. No server sees it, and no key is in it.">
      <div className="flex flex-col gap-2">
        {link && <LinkField label="Link" link={link} />}
        {error && <ErrorText>{error}</ErrorText>}
        {runId && (
          <Checkbox checked={withRun} onChange={setWithRun}>
            Include the run on screen
          </Checkbox>
        )}
        {withRun && isEdited && (
          <p className="pl-6 text-muted">The link also holds the edits that you made after this run.</p>
        )}
        <Checkbox checked={embed} onChange={setEmbed}>
          Compact view, for slides and course pages
        </Checkbox>
        {link && embed && <EmbedField link={link} height={560} />}
      </div>
      <Section title="Or as a file">
        <div className="flex flex-wrap gap-2">
          <Button icon={Download} onClick={() => downloadScenario(draft)}>
            Export the scenario
          </Button>
          {runId && (
            <Button icon={Download} onClick={() => downloadRun(draft.input.name, () => engine().exportShownRun(runId))}>
              Export the run
            </Button>
          )}
        </div>
      </Section>
      <LimitsSection input={draft.input} />
    </Dialog>
  );
}
