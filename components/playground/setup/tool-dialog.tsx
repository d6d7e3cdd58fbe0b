import { Lock, Trash2 } from 'lucide-react';
import { schemaAt, useScenarioSchema } from '@/components/forms/schema';
import { ObjectForm } from '@/components/forms/schema-form';
import { LintCount } from '@/components/lint/lint-line';
import { CodeForm } from '@/components/real-tools/code-form';
import { STARTING_CODE } from '@/components/real-tools/examples';
import { McpForm } from '@/components/real-tools/server-fields';
import { Button, TextButton } from '@/components/ui/button';
import { Dialog, DoneButton } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Fold } from '@/components/ui/fold';
import { Select, TextArea } from '@/components/ui/inputs';
import { isReal, SIDE_EFFECTS, type SideEffect } from '@/lib/core/tool';
import { currentDraft, edit, removeTool, updateDraft, useDraft, useLocked } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import { closeDialog } from '@/lib/page/store/page';
import { renameArgument } from '@/lib/scenario/edits/rename';
import { ArgumentsForm } from './arguments-form';
import { ResponsesForm } from './responses-form';
import { toolsOf } from './tool-entry';
import { ToolNameField } from './tool-name-field';

const MEANINGS: Record<SideEffect, string> = {
  'read-only': 'Only looks.',
  create: 'Adds something, and changes nothing that was there.',
  modify: 'Changes something that can be changed back.',
  destructive: 'Deletes, sends or pays: there is no way back.',
};

const HAVE_FORMS = ['name', 'description', 'sideEffect', 'parameters', 'responses', 'code', 'mcp'];

function remove(index: number, name: string): void {
  const { input, typed } = currentDraft();
  closeDialog();
  removeTool(index);
  const after = currentDraft().input;
  const undo = () => {
    const { input: now } = currentDraft();
    if (now === after) updateDraft({ input, typed });
    else edit(['tools', now.tools?.length ?? 0], input.tools?.[index]);
  };
  announce(`${name} is removed.`, { label: 'Undo', run: undo });
}

export function ToolDialog({ index, focus }: { index: number; focus?: 'responses' }) {
  const input = useDraft(({ draft }) => draft?.input);
  const root = useScenarioSchema();
  const path = ['tools', index];
  const locked = {
    sideEffect: useLocked([...path, 'sideEffect']),
    description: useLocked([...path, 'description']),
    inPart: useLocked(path, 'touches'),
  };
  const tool = input && toolsOf(input)[index];
  if (!tool || !root) return null;
  const schema = schemaAt(root, path);
  const hasResponses = !!tool.responses?.length;
  const footer = (
    <>
      <Button
        look="danger"
        icon={locked.inPart ? Lock : Trash2}
        disabled={locked.inPart}
        className="mr-auto"
        onClick={() => remove(index, tool.name)}
      >
        Remove tool
      </Button>
      <DoneButton />
    </>
  );
  return (
    <Dialog wide title={tool.name || 'New tool'} footer={footer}>
      <div className="grid gap-3 sm:grid-cols-2">
        <ToolNameField root={root} path={path} name={tool.name} focused={!focus && !tool.description} />
        {!tool.builtIn && (
          <Field label="Side effect" locked={locked.sideEffect} hint={MEANINGS[tool.sideEffect]}>
            {(control) => (
              <Select
                choices={SIDE_EFFECTS}
                value={tool.sideEffect}
                onChange={(level) => edit([...path, 'sideEffect'], level)}
                {...control}
              />
            )}
          </Field>
        )}
      </div>
      <Field
        label="Description"
        aside={<LintCount spelledOut tool={index} />}
        locked={locked.description}
        hint="The model picks tools by these words. Say what it does, and when not to use it."
      >
        {(control) => (
          <TextArea
            value={tool.description ?? ''}
            onChange={(text) => edit([...path, 'description'], text)}
            {...control}
          />
        )}
      </Field>
      {!tool.builtIn && (
        <>
          <ArgumentsForm
            path={[...path, 'parameters']}
            rename={(start, names) => renameArgument(start, root, tool.name, names)}
          />
          {tool.code !== undefined && <CodeForm tool={tool} path={path} />}
          {tool.mcp && <McpForm tool={tool} path={path} schema={schemaAt(schema, ['mcp'])} />}
          {(!isReal(tool) || hasResponses) && (
            <ResponsesForm
              schema={schemaAt(schema, ['responses', 0])}
              path={[...path, 'responses']}
              focused={focus === 'responses'}
              aside={hasResponses ? undefined : 'with no response, it just says ok'}
            />
          )}
          {!isReal(tool) && !hasResponses && !locked.inPart && (
            <TextButton onClick={() => edit([...path, 'code'], STARTING_CODE)}>
              Answer with JavaScript instead
            </TextButton>
          )}
          <Fold title="Time, cost and more">
            <ObjectForm schema={schema} path={path} skip={isReal(tool) ? [...HAVE_FORMS, 'latencyMs'] : HAVE_FORMS} />
          </Fold>
        </>
      )}
    </Dialog>
  );
}
