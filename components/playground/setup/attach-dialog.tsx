import { useState } from 'react';
import { ConnectServer } from '@/components/real-tools/connect-server';
import { EXAMPLE_TOOL } from '@/components/real-tools/examples';
import { Button } from '@/components/ui/button';
import { Dialog, DoneButton } from '@/components/ui/dialog';
import { Section } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { Segments } from '@/components/ui/segments';
import { plural } from '@/lib/core/format';
import { BUILT_IN_TOOLS } from '@/lib/core/tool';
import { currentDraft, edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { TOOL_SETS } from '@/lib/tools/ready-made';
import type { ToolInput, World } from '@/lib/tools/schema';
import { attachTools } from './attach';
import { Offer } from './offer';
import { Paste } from './paste';
import { editTool } from './tool-card';
import { toolsOf } from './tool-entry';

function ReadyMade() {
  const input = useDraft(({ draft }) => draft?.input);
  const names = input ? toolsOf(input).map(({ name }) => name) : [];
  // A ready-made set brings its own records, and a lesson may keep the world as it is.
  const isWorldLocked = useLocked(['world']);
  const isNew = ({ name }: ToolInput) => !names.includes(name);
  const offers = (tools: readonly ToolInput[], attach: (tool: ToolInput) => void) => (
    <ul className="divide-y rounded-lg border px-3">
      {tools.map((tool) => (
        <Offer key={tool.name} tool={tool} attached={!isNew(tool)} onAttach={() => attach(tool)} />
      ))}
    </ul>
  );
  const countAttached = (tools: ToolInput[]) => {
    const count = tools.filter((tool) => !isNew(tool)).length;
    return count > 0 && `${count} attached`;
  };
  const attachNew = (tools: ToolInput[], world: World) => attachTools(tools.filter(isNew), world);
  return (
    <>
      <Section title="Built in">{offers(BUILT_IN_TOOLS, ({ name }) => attachTools([{ name }]))}</Section>
      {!isWorldLocked && (
        <Section title="Sets" aside="each with sample data">
          <ul className="divide-y rounded-lg border px-3">
            {TOOL_SETS.map(({ id, title, summary, tools, world, task }) => (
              <li key={id} className="flex flex-col py-2">
                <div className="flex items-center justify-between gap-3">
                  <div className="min-w-0">
                    <h3 className="font-medium">{title}</h3>
                    <p className="text-xs text-muted">{summary}</p>
                  </div>
                  {tools.some(isNew) ? (
                    <Button small aria-label={`Attach all: ${title}`} onClick={() => attachNew(tools, world)}>
                      Attach all
                    </Button>
                  ) : (
                    <Button small disabled={input?.task === task} onClick={() => edit(['task'], task)}>
                      {input?.task === task ? 'Attached' : 'Use its sample task'}
                    </Button>
                  )}
                </div>
                <div className="-mb-1 text-xs">
                  <Fold title={`Choose from ${plural(tools.length, 'tool')}`} aside={countAttached(tools)}>
                    {offers(tools, (tool) => attachNew([tool], world))}
                  </Fold>
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function makeOwn(tool: ToolInput): void {
  const index = currentDraft().input.tools?.length ?? 0;
  attachTools([tool]);
  editTool(index);
}

const LEADS = {
  ready: 'Ready-made tools are simulated. Nothing real is touched.',
  paste: 'Pasted tools are simulated. Nothing real is touched.',
  mcp: "A server's tools really run, and what they do is real.",
};

export function AttachDialog() {
  const [source, setSource] = useState<keyof typeof LEADS>('ready');
  const footer = (
    <>
      <Button
        className="max-sm:px-2 max-sm:text-xs"
        onClick={() => makeOwn({ name: 'my_tool', description: '', sideEffect: 'destructive' })}
      >
        Make your own
      </Button>
      <Button className="mr-auto max-sm:px-2 max-sm:text-xs" onClick={() => makeOwn(EXAMPLE_TOOL)}>
        Write one in JavaScript
      </Button>
      {/* Beside a paste, Done would look like the way to attach it. */}
      {source !== 'paste' && <DoneButton />}
    </>
  );
  return (
    <Dialog title="Attach a tool" lead={LEADS[source]} footer={footer}>
      <Segments
        label="Where from"
        className="flex-wrap max-sm:*:px-2 max-sm:*:text-xs"
        value={source}
        onChange={setSource}
        choices={[
          ['ready', 'Ready-made'],
          ['paste', 'Paste JSON'],
          ['mcp', 'Connect an MCP server'],
        ]}
      />
      {source === 'ready' && <ReadyMade />}
      {source === 'paste' && <Paste />}
      {source === 'mcp' && <ConnectServer onWrite={makeOwn} />}
    </Dialog>
  );
}
