import { useState } from 'react';
import { Button, TextButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText, Field, Section } from '@/components/ui/field';
import { TextArea } from '@/components/ui/inputs';
import { Segments } from '@/components/ui/segments';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { messageOf } from '@/lib/core/errors';
import { BUILT_IN_TOOLS } from '@/lib/core/tool';
import { currentDraft, edit, useDraft } from '@/lib/store/draft';
import { engine } from '@/lib/store/engine';
import { closeDialog } from '@/lib/store/page';
import { TOOL_SETS } from '@/lib/tools/ready-made';
import type { ToolInput, World } from '@/lib/tools/schema';
import { attachTools } from './attach';
import { editTool } from './tool-card';
import { toolsOf } from './tool-entry';

function Offer({ tool, attached, onAttach }: { tool: ToolInput; attached: boolean; onAttach(): void }) {
  return (
    <li className="flex items-center gap-3 py-1.5">
      <div className="min-w-0 grow">
        <p className="flex flex-wrap items-center gap-x-2">
          <code className="text-xs font-semibold">{tool.name}</code>
          <SideEffectBadge level={tool.sideEffect ?? 'destructive'} />
        </p>
        <p className="line-clamp-2 text-xs text-muted">{tool.description}</p>
      </div>
      <Button small aria-label={`Attach ${tool.name}`} disabled={attached} onClick={onAttach}>
        {attached ? 'Attached' : 'Attach'}
      </Button>
    </li>
  );
}

function ReadyMade() {
  const input = useDraft(({ draft }) => draft?.input);
  const names = input ? toolsOf(input).map(({ name }) => name) : [];
  const isNew = ({ name }: ToolInput) => !names.includes(name);
  const offers = (tools: readonly ToolInput[], attach: (tool: ToolInput) => void) => (
    <ul className="divide-y rounded-lg border px-3">
      {tools.map((tool) => (
        <Offer key={tool.name} tool={tool} attached={!isNew(tool)} onAttach={() => attach(tool)} />
      ))}
    </ul>
  );
  const attachNew = (tools: ToolInput[], world: World) => attachTools(tools.filter(isNew), world);
  return (
    <>
      <Section title="Built in">{offers(BUILT_IN_TOOLS, ({ name }) => attachTools([{ name }]))}</Section>
      {TOOL_SETS.map(({ id, title, summary, tools, world, task }) => (
        <Section
          key={id}
          title={title}
          aside={
            tools.some(isNew) ? (
              <TextButton aria-label={`Attach all: ${title}`} onClick={() => attachNew(tools, world)}>
                Attach all
              </TextButton>
            ) : (
              input?.task !== task && <TextButton onClick={() => edit(['task'], task)}>Use its sample task</TextButton>
            )
          }
        >
          <p className="text-xs text-muted">{summary}</p>
          {offers(tools, (tool) => attachNew([tool], world))}
        </Section>
      ))}
    </>
  );
}

/** Outlives the dialog, so that closing it by accident loses no paste. */
let lastPaste = '';

function Paste() {
  const [text, setText] = useState(lastPaste);
  const [error, setError] = useState<string>();
  async function attach(): Promise<void> {
    try {
      attachTools(await engine().readPastedTools(text));
      lastPaste = '';
      closeDialog();
    } catch (cause) {
      setError(messageOf(cause));
    }
  }
  function type(next: string): void {
    lastPaste = next;
    setText(next);
    setError(undefined);
  }
  return (
    <>
      <Field
        label="Tool JSON"
        hint="From OpenAI, Anthropic or MCP: one tool, a list, or a whole request. A tool is destructive until you say otherwise."
      >
        {(control) => <TextArea code className="min-h-48" value={text} onChange={type} {...control} />}
      </Field>
      {error && <ErrorText>{error}</ErrorText>}
      <Button look="primary" className="self-start" disabled={!text.trim()} onClick={attach}>
        Attach these tools
      </Button>
    </>
  );
}

function makeOwn(): void {
  const index = currentDraft().input.tools?.length ?? 0;
  attachTools([{ name: 'my_tool', description: '', sideEffect: 'destructive' }]);
  editTool(index);
}

export function AttachDialog() {
  const [source, setSource] = useState<'ready' | 'paste'>('ready');
  return (
    <Dialog title="Attach a tool" lead="Every tool here is simulated. Nothing real is touched.">
      <div className="flex flex-wrap justify-between gap-2">
        <Segments
          label="Where from"
          value={source}
          onChange={setSource}
          choices={[
            ['ready', 'Ready-made'],
            ['paste', 'Paste JSON'],
          ]}
        />
        <Button onClick={makeOwn}>Make your own</Button>
      </div>
      {source === 'ready' ? <ReadyMade /> : <Paste />}
    </Dialog>
  );
}
